package org.gismohost.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.gismohost.api.StateView;
import org.gismohost.testing.Caller;
import org.gismohost.testing.Json;
import org.gismohost.testing.Views;
import org.gismohost.wire.ViewJson;

/** Whatever the terrain cache makes of a request, a plain parse of it is the measure. */
class TerrainFastPathTest {
  private static final List<String> ID_PARTS =
      List.of(
          "m",
          "\"terrain\":[",
          "{\"x\":1,\"y\":2,\"type\":3}",
          "]",
          "\\",
          "\"type\"",
          "é",
          "\n",
          "\uD83D\uDE00");
  private static final List<String> SPACES = List.of("", "", " ", "\n  ", "\r\n\t");
  private static final AtomicReference<StateView> SEEN = new AtomicReference<>();

  private static TestHost host;
  private static Caller session;

  @BeforeContainer
  static void start() {
    host = new TestHost();
    session =
        host.serve(
                "v1",
                () ->
                    view -> {
                      SEEN.set(view);
                      return List.of();
                    })
            .initialize();
  }

  @AfterContainer
  static void stop() {
    host.close();
  }

  @Property(seed = "1", tries = 120)
  void echoAndViewAreThoseOfAPlainParse(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    StringBuilder matchId = new StringBuilder();
    random.ints(4, 0, ID_PARTS.size()).forEach(part -> matchId.append(ID_PARTS.get(part)));
    int cells = random.nextInt(8) == 0 ? 1500 : random.nextInt(1, 30);
    StateView view = Views.random(random, matchId.toString(), 1, Views.terrain(random, cells));
    ObjectNode arguments = (ObjectNode) Json.parse(Views.json(view));
    ArrayNode terrain = (ArrayNode) arguments.get("terrain");
    ObjectNode request = (ObjectNode) Json.parse(Caller.toolCall("get_state", "{}"));
    ((ObjectNode) request.get("params")).set("arguments", arguments);
    addDecoy(random, request, terrain);
    long style = random.nextLong();

    // One style, so that the later requests meet the bytes that the first one left in the cache.
    assertSameAsPlain(request, style, random);
    arguments.put("impulse", 2);
    assertSameAsPlain(request, style, random);
    ObjectNode cell = (ObjectNode) terrain.get(random.nextInt(terrain.size()));
    cell.put("type", cell.get("type").asInt() % 3 + 1);
    assertSameAsPlain(request, style, random);
    switch (random.nextInt(4)) {
      case 0 -> cell.put("type", 7);
      case 1 -> cell.put("x", 2.0);
      case 2 -> cell.put("y", Integer.MIN_VALUE);
      default -> cell.put("height", "]");
    }
    arguments.put("impulse", 3);
    assertSameAsPlain(request, style, random);
  }

  /** Something that looks like the terrain to a search for bytes, but is not. */
  private static void addDecoy(Random random, ObjectNode request, ArrayNode terrain) {
    ArrayNode decoy = Json.MAPPER.createArrayNode().add(terrain.get(0).deepCopy());
    ObjectNode params = (ObjectNode) request.get("params");
    ObjectNode arguments = (ObjectNode) params.get("arguments");
    switch (random.nextInt(6)) {
      case 0 -> params.putObject("_meta").set("terrain", decoy);
      case 1 -> arguments.putObject("weather").set("terrain", decoy);
      case 2 -> arguments.set("old\"terrain", decoy);
      default -> {}
    }
  }

  private static void assertSameAsPlain(ObjectNode request, long style, Random random)
      throws Exception {
    byte[] body = write(request, new Random(style), style % 3 == 0).getBytes(UTF_8);
    JsonNode result;
    try (RawPost post = new RawPost(host.port(), "/v1", session.sessionId(), -1)) {
      int from = 0;
      while (from < body.length) {
        int to = Math.min(body.length, from + 1 + random.nextInt(body.length / 3));
        post.sendChunk(body, from, to);
        from = to;
      }
      post.sendChunk(body, 0, 0);
      result = Json.parse(post.answer().body()).get("result");
    }
    JsonNode arguments = request.at("/params/arguments");
    assertThat(result.get("structuredContent")).isEqualTo(arguments);
    assertThat(Json.parse(result.at("/content/0/text").asText())).isEqualTo(arguments);
    session.orders(arguments.get("matchId").asText(), 0);
    assertThat(SEEN.get()).isEqualTo(ViewJson.read(arguments));
  }

  private static String write(JsonNode value, Random style, boolean compact) {
    String space = compact ? "" : SPACES.get(style.nextInt(SPACES.size()));
    List<String> parts = new ArrayList<>();
    if (value.isArray()) {
      value.forEach(item -> parts.add(write(item, style, compact)));
      return space + "[" + String.join(",", parts) + space + "]";
    }
    if (value.isObject()) {
      value
          .properties()
          .forEach(
              member ->
                  parts.add(
                      space
                          + new TextNode(member.getKey())
                          + space
                          + ":"
                          + write(member.getValue(), style, compact)));
      Collections.shuffle(parts, style);
      return "{" + String.join(",", parts) + "}" + space;
    }
    return space + value + space;
  }
}
