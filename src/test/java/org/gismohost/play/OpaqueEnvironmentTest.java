package org.gismohost.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gismohost.play.AgentEnvironmentTest.assertRefused;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gismohost.play.ActionDefinition.Params;
import org.gismohost.play.PlayException.Code;
import org.junit.jupiter.api.Test;

class OpaqueEnvironmentTest {
  @Test
  void permutationsMatchTheCheckValues() {
    Mulberry32 draws = new Mulberry32(42);
    assertThat(List.of(draws.next(), draws.next(), draws.next()))
        .containsExactly(2581720956L, 1925393290L, 3661312704L);
    assertThat(OpaqueEnvironment.seededPermutation(5, 42)).containsExactly(0, 4, 2, 1, 3);
    assertThat(OpaqueEnvironment.seededPermutation(9, 1))
        .containsExactly(7, 2, 6, 1, 4, 8, 3, 0, 5);
  }

  @Test
  void nothingNamesARealIdUntilTheEpisodeIsOver() {
    // Seed 42 gives Action 1 = a, Action 2 = advance, Action 3 = c, Action 4 = jump.
    var game = Race.builder().actionIds(List.of("a", "jump", "c", "d", "advance")).build();
    var opaque = new OpaqueEnvironment(game, () -> 42);
    Turn first = opaque.reset();
    assertThat(first.legalActions())
        .containsExactly(Action.of("Action 2"), Action.indexed("Action 4", 2));
    assertThatThrownBy(() -> opaque.step(Race.ADVANCE)).isInstanceOf(PlayException.class);
    assertThatThrownBy(() -> opaque.step(Action.of("Action 4")))
        .hasMessageContaining("Action 4")
        .hasMessageNotContaining("jump")
        .hasNoCause();
    opaque.step(Race.RESTART);
    Turn second = opaque.step(Action.of("Action 2"));
    assertThat(PlayJson.write(List.of(first, second, opaque.transcript())))
        .doesNotContain("advance", "jump", "One square", "actionIds")
        .contains("restart");
    opaque.step(Action.indexed("Action 4", 2));
    assertThat(opaque.transcript().replayActions())
        .containsExactly(Race.RESTART, Race.ADVANCE, Race.JUMP);
  }

  @Test
  void theMessageOfAFailingGameIsKeptFromTheAgent() {
    var game =
        Race.builder()
            .enumerateActions(view -> List.of(Action.of("fly")))
            .actionIds(List.of("fly"))
            .build();
    assertThatThrownBy(() -> new OpaqueEnvironment(game).replay(List.of(Action.of("Action 1"))))
        .hasMessageNotContaining("fly")
        .hasRootCauseMessage("fly");
  }

  @Test
  void anEpisodeFromBeforeTheWrappingIsNotShown() {
    var game = Race.environment();
    game.replay(List.of(Race.ADVANCE));
    var opaque = new OpaqueEnvironment(game);
    assertRefused(Code.NOT_STARTED, opaque::observe);
    assertRefused(Code.NOT_STARTED, opaque::transcript);
    assertRefused(Code.NOT_STARTED, () -> opaque.step(Race.RESTART));
  }

  @Test
  void theShuffleDoesNotFollowTheGamesSeedAndListsStayInWireOrder() {
    var opaque = new OpaqueEnvironment(Race.environment());
    Set<Params> firstKinds = new HashSet<>();
    for (int i = 0; i < 64; i++) {
      Turn turn = opaque.reset(1);
      assertThat(turn.legalActions())
          .extracting(Action::id)
          .containsExactly("Action 1", "Action 2");
      firstKinds.add(turn.actionDefinitions().get(0).params());
    }
    assertThat(firstKinds).hasSize(2);
  }

  @Test
  void targetingKeysAreRenamedAndALateIdTakesTheNextNumber() {
    var reducer =
        new Reducer<String, String>() {
          @Override
          public String init(String level, long seed) {
            return level;
          }

          @Override
          public String apply(String state, Action action) {
            return "dig";
          }

          @Override
          public View view(String id) {
            return View.builder(Status.PLAYING)
                .action(new ActionDefinition(id, Params.XY))
                .actionTargeting(id, List.of(new Cell(1, 1)))
                .build();
          }
        };
    var opaque = new OpaqueEnvironment(AgentEnvironment.builder(reducer, "walk").build());
    Turn next = opaque.replay(List.of(Action.at("Action 1", 1, 1)));
    assertThat(next.observation().hud().actionTargeting())
        .isEqualTo(Map.of("Action 2", List.of(new Cell(1, 1))));
  }

  @Test
  void idsThatTurnUpTogetherAreShuffledAmongThemselves() {
    Set<Action> shown = new HashSet<>();
    for (long shuffleSeed = 0; shuffleSeed < 16; shuffleSeed++) {
      long fixed = shuffleSeed;
      var undeclared = Race.builder().actionIds(List.of("other")).build();
      shown.add(new OpaqueEnvironment(undeclared, () -> fixed).reset().legalActions().get(0));
    }
    assertThat(shown)
        .containsExactlyInAnyOrder(Action.of("Action 2"), Action.indexed("Action 2", 2));
  }
}
