package org.gismohost.admin;

import static org.awaitility.Awaitility.await;
import static org.gismohost.admin.Tab.expect;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.time.Duration;
import java.util.List;

/** The replay viewer in a tab, with the pixels of its canvas. */
record Screen(Tab tab) {
  private static final String LOCATE =
      """
      const [cameraX, cameraY, scale] = canvas.dataset.camera.split(" ").map(Number);
      const left = Math.round((x + 0.5 - cameraX) * scale + canvas.width / 2);
      const top = Math.round((y + 0.5 - cameraY) * scale + canvas.height / 2);
      """;
  private static final String HAS_COLOUR =
      """
      (canvas, [x, y, name, reach]) => {
        %s
        const probe = document.body.appendChild(document.createElement("i"));
        probe.style.color = `var(--${name})`;
        const wanted = getComputedStyle(probe).color.match(/\\d+/g).map(Number);
        probe.remove();
        const side = 2 * reach + 1;
        const { data } = canvas.getContext("2d").getImageData(left - reach, top - reach, side, side);
        return data.some((_, at) => at %% 4 === 0 && wanted.every((part, i) => data[at + i] === part));
      }"""
          .formatted(LOCATE);
  private static final int SPRITE_PIXELS = 16;

  Locator canvas() {
    return tab.page().locator("canvas.field");
  }

  Locator counter() {
    return tab.page().locator(".counter");
  }

  void seek(int index) {
    tab.find(AriaRole.SLIDER, "Timeline").fill(Integer.toString(index));
  }

  /** The counter and the canvas are drawn together, so afterwards the pixels can be read. */
  void awaitImpulse(int impulse) {
    expect(counter()).containsText("Impulse " + impulse + " of ");
  }

  /** Whether a colour of the style sheet is within a sprite's reach of a cell. */
  boolean showsNear(int x, int y, String colour) {
    return (Boolean) canvas().evaluate(HAS_COLOUR, List.of(x, y, colour, SPRITE_PIXELS));
  }

  /** Whether the middle of a cell has a colour of the style sheet. */
  boolean showsAt(int x, int y, String colour) {
    return (Boolean) canvas().evaluate(HAS_COLOUR, List.of(x, y, colour, 0));
  }

  void click(int x, int y) {
    List<?> at =
        (List<?>)
            canvas()
                .evaluate(
                    "(canvas, [x, y]) => {" + LOCATE + "return [left, top]; }", List.of(x, y));
    canvas()
        .click(new Locator.ClickOptions().setPosition((Integer) at.get(0), (Integer) at.get(1)));
  }

  /** Does something, and gives the camera's x, y and scale once that has moved it. */
  List<Double> cameraAfter(Runnable action) {
    List<Double> before = camera();
    action.run();
    return await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .until(this::camera, now -> !now.equals(before));
  }

  List<Double> camera() {
    return List.of(canvas().getAttribute("data-camera").split(" ")).stream()
        .map(Double::valueOf)
        .toList();
  }
}
