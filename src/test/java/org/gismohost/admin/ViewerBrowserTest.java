package org.gismohost.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gismohost.admin.Tab.expect;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.gismohost.cli.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The viewer, in the page that {@code gismo replay html} writes. */
class ViewerBrowserTest {
  private static final String MARKUP = "</script><img src=x onerror=alert(1)>";

  /** A mountain hides tank 5 from tank 1, until it drives round and is hit at impulse 3. */
  private static final String MATCH =
      """
      {"type":"match","format":"gismo-replay","version":1,"matchId":"id MARKUP",\
      "startedAt":"2026-03-01T09:30:00Z","width":40,"height":40,\
      "players":[{"side":0,"name":"blue MARKUP"},{"side":1,"name":"orange"}]}
      {"type":"terrain","rows":[[3,10,"2F2W"],[19,20,"M"],[20,20,"M"],[21,20,"M"]]}
      {"type":"impulse","impulse":1,"sides":[\
      {"side":0,"ownTanks":[[1,0,10,20,2,1,2,12,0]],"visibleTanks":[],"blockhouses":[[0,2,2,0]],\
      "orders":[],"micros":1500,"notes":["note MARKUP"]},\
      {"side":1,"ownTanks":[[5,1,30,20,0,3,0,12,0]],"visibleTanks":[],"blockhouses":[[1,37,37,0]],\
      "orders":[],"micros":20}]}
      {"type":"impulse","impulse":2,"sides":[\
      {"side":0,"ownTanks":[[1,0,10,20,2,1,2,12,0]],"visibleTanks":[],"blockhouses":[[0,2,2,0]],\
      "orders":[[1,3,6,1,0,0,0,0]],"micros":30,\
      "rejections":[{"tankId":1,"action":"rejected","reason":"too sharp MARKUP"}]},\
      {"side":1,"ownTanks":[[5,1,30,19,0,3,0,12,0]],"visibleTanks":[],"blockhouses":[[1,37,37,0]],\
      "orders":[],"micros":20,"fault":{"kind":"exception","message":"fault MARKUP"}}]}
      {"type":"impulse","impulse":3,"sides":[\
      {"side":0,"ownTanks":[[1,0,10,20,2,1,2,12,0]],"visibleTanks":[[5,1,30,10,0,3,0,12,0]],\
      "blockhouses":[[0,2,2,0]],"orders":[[1,1,2,0,1,1,30,10]],"micros":30},\
      {"side":1,"ownTanks":[[5,1,30,10,0,3,0,12,0]],"visibleTanks":[],"blockhouses":[[1,37,37,0]],\
      "orders":[],"micros":20}],\
      "shots":[{"side":0,"tankId":1,"x":10,"y":20,"targetX":30,"targetY":10,"result":"hit","chance":0.8}]}
      {"type":"end","impulses":3,"winner":0,"reason":"tanks_eliminated",\
      "tanks":[[1,0,10,20,2,1,1,11,0]],"blockhouses":[[0,2,2,0],[1,37,37,0]]}
      """
          .replace("MARKUP", MARKUP);

  @RegisterExtension final Tab tab = new Tab();
  @TempDir Path folder;

  private final Screen screen = new Screen(tab);

  @Test
  void drawsTheFieldAndEachSidesFog() throws IOException {
    open(MATCH, "");
    screen.awaitImpulse(1);
    assertThat(screen.showsAt(10, 3, "forest")).isTrue();
    assertThat(screen.showsAt(12, 3, "water")).isTrue();
    assertThat(screen.showsAt(20, 20, "mountain")).isTrue();
    assertThat(screen.showsAt(26, 20, "plain")).isTrue();
    assertThat(screen.showsAt(2, 2, "side-0")).isTrue();
    assertThat(screen.showsAt(37, 37, "side-1")).isTrue();
    assertThat(screen.showsNear(30, 20, "side-1")).isTrue();

    showViewOf(0);
    assertThat(screen.showsNear(10, 20, "side-0")).isTrue();
    assertThat(screen.showsNear(30, 20, "side-1")).as("a tank out of sight").isFalse();
    assertThat(screen.showsAt(26, 20, "plain")).as("ground behind the mountain").isFalse();
    assertThat(screen.showsAt(15, 20, "plain")).as("ground in front of it").isTrue();

    showViewOf(1);
    assertThat(screen.showsNear(10, 20, "side-0")).isFalse();
    assertThat(screen.showsAt(15, 20, "plain")).isFalse();

    showViewOf(0);
    screen.seek(2);
    screen.awaitImpulse(3);
    assertThat(screen.showsNear(30, 10, "side-1")).isTrue();
    assertThat(screen.showsNear(30, 10, "burst")).isTrue();
  }

  @Test
  void explainsAnImpulseAndKeepsTextAsText() throws IOException {
    String address = open(MATCH, "#impulse=2");
    screen.awaitImpulse(2);
    screen.click(10, 20);
    expect(tab.region("Selected tank")).containsText("ahead full, hull W, turret held");
    expect(tab.region("Selected tank")).containsText("too sharp " + MARKUP);
    expect(tab.region("Side 1")).containsText("fault " + MARKUP);
    tab.page().waitForURL(Pattern.compile("#impulse=2&tank=1$"));

    tab.button("Step back").click();
    expect(tab.region("Side 0")).containsText("note " + MARKUP);
    expect(tab.region("Side 0")).containsText("Decided in 1.5 ms");
    expect(tab.main().locator("h1")).containsText("blue " + MARKUP);
    expect(tab.main()).containsText("id " + MARKUP);
    expect(tab.page().locator("img")).hasCount(0);
    assertThat(tab.requests()).containsExactly(address);
  }

  @Test
  void worksByKeyboardAndMouse() throws IOException {
    open(MATCH, "");
    screen.awaitImpulse(1);
    expect(tab.page().locator(".marks .fault")).hasCount(1);
    expect(tab.page().locator(".marks .hit.side-1")).hasCount(1);
    Keyboard keys = tab.page().keyboard();
    keys.press("]");
    screen.awaitImpulse(2);
    keys.press("ArrowRight");
    screen.awaitImpulse(3);
    keys.press("Home");
    keys.press("Space");
    expect(screen.counter()).hasText("End of the match");
    expect(tab.region("Side 1")).containsText("destroyed");

    List<Double> whole = screen.camera();
    assertThat(screen.cameraAfter(() -> keys.press("+")).get(2)).isGreaterThan(whole.get(2));
    Mouse mouse = tab.page().mouse();
    mouse.move(400, 400);
    mouse.down();
    assertThat(screen.cameraAfter(() -> mouse.move(300, 400)).get(0)).isGreaterThan(whole.get(0));
    mouse.up();
    assertThat(screen.cameraAfter(() -> keys.press("0"))).isEqualTo(whole);
    assertThat(screen.cameraAfter(() -> mouse.wheel(0, -200)).get(2)).isGreaterThan(whole.get(2));

    tab.button("Switch between light and dark").click();
    expect(tab.page().locator("html")).hasCSS("color-scheme", "dark");
    keys.press("Home");
    screen.awaitImpulse(1);
    assertThat(screen.showsAt(20, 20, "mountain")).isTrue();
  }

  @Test
  void showsACutReplayAsFarAsItGoes() throws IOException {
    open(MATCH.substring(0, MATCH.indexOf("\"shots\"")), "#impulse=99");
    expect(screen.counter()).hasText("Impulse 2 of 2");
    expect(tab.main()).containsText("Cut short");
  }

  private void showViewOf(int side) {
    var button = tab.find(AriaRole.BUTTON, "Side " + side + "'s view");
    button.click();
    expect(button).hasAttribute("aria-pressed", "true");
  }

  private String open(String replay, String fragment) throws IOException {
    Files.writeString(folder.resolve("match.jsonl"), replay);
    Cli.Result result = Cli.run(folder, "replay", "html", "match.jsonl", "-o", "match.html");
    assertThat(result.exit()).as(result.err()).isZero();
    String address = folder.resolve("match.html").toUri().toString();
    tab.page().navigate(address + fragment);
    return address;
  }
}
