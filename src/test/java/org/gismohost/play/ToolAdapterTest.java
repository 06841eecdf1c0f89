package org.gismohost.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.gismohost.testing.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolAdapterTest {
  private final ToolAdapter tools = new ToolAdapter(Race.environment());

  @Test
  void offersFourToolsWithClosedSchemas() {
    assertThat(ToolAdapter.definitions())
        .extracting(ToolAdapter.Definition::name)
        .containsExactly("observe", "act", "reset", "transcript");
    assertThat(Json.parse(PlayJson.write(ToolAdapter.definitions().get(1).inputSchema())))
        .isEqualTo(
            Json.parse(
                """
                {"type":"object","additionalProperties":false,"required":["action"],"properties":{
                 "action":{"type":"object","additionalProperties":false,"required":["id"],
                  "properties":{"id":{"type":"string","minLength":1},"x":{"type":"integer"},
                   "y":{"type":"integer"},"index":{"type":"integer"}}}}}"""));
  }

  @Test
  void neverResetsByItselfAndDropsUnknownMembers() {
    AgentEnvironmentTest.assertRefused(
        PlayException.Code.NOT_STARTED, () -> tools.call("observe", null));
    tools.call("reset", PlayJson.parse("{\"seed\":4294967295.0}"));
    assertThat(((Turn) tools.call("reset", null)).info().seed()).isEqualTo(4294967295L);
    tools.call(
        "act", PlayJson.parse("{\"why\":1,\"action\":{\"id\":\"jump\",\"index\":2.0,\"z\":1}}"));
    assertThat(((Transcript<?>) tools.call("transcript", null)).replayActions())
        .containsExactly(Race.JUMP);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          observe | []                                     | must be an object
          act     | {}                                     | must be an object
          act     | {"action":{"id":""}}                   | id must be
          act     | {"action":{"id":7}}                    | id must be
          act     | {"action":{"id":"jump","index":null}}  | index must be an integer
          act     | {"action":{"id":"jump","index":"2"}}   | index must be an integer
          act     | {"action":{"id":"jump","x":1e999}}     | x must be an integer
          reset   | {"seed":2.5}                           | seed must be an integer
          reset   | {"seed":null}                          | seed must be an integer
          reset   | {"seed":-1}                            | seed is from 0
          fly     | {}                                     | Unknown tool
          """)
  void refusesInputOfTheWrongType(String tool, String input, String message) {
    assertThatThrownBy(() -> tools.call(tool, PlayJson.parse(input)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aSchemaReadsTheSameInEveryRun() {
    assertThat(PlayJson.write(ToolAdapter.definitions().get(1).inputSchema()))
        .containsSubsequence(
            "additionalProperties",
            "\"id\"",
            "minLength",
            "string",
            "\"index\"",
            "\"x\"",
            "\"y\"",
            "required");
  }
}
