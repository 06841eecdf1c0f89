package org.gismohost.play;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.gismohost.play.Evaluation.Case;
import org.gismohost.play.Evaluation.Summary;
import org.junit.jupiter.api.Test;

class EpisodesTest {
  private static final List<Case<Integer>> CASES =
      List.of(new Case<>("win", 1, 5), new Case<>("loss", -1, 6), new Case<>("slow", 0, 7));

  private static Environment environment(Case<Integer> played) {
    return AgentEnvironment.builder(new Race(), Map.<String, Object>of("start", played.level()))
        .maxSteps(2)
        .build();
  }

  @Test
  void bothKindsOfPolicyGiveTheSameEvaluation() {
    Evaluation direct =
        Episodes.evaluate(CASES, EpisodesTest::environment, (turn, c) -> Race.ADVANCE);
    assertThat(direct.summary()).isEqualTo(new Summary(3, 1, 1, 1, 1.0, 4 / 3.0));
    assertThat(direct.episodes())
        .extracting(e -> e.transcript().seed())
        .containsExactly(5L, 6L, 7L);
    assertThat(
            Episodes.evaluateAsync(
                    CASES, EpisodesTest::environment, (turn, c) -> supplyAsync(() -> Race.ADVANCE))
                .join())
        .isEqualTo(direct);
  }

  @Test
  void noCasesGiveZeroMeans() {
    assertThat(Episodes.evaluate(List.of(), EpisodesTest::environment, (t, c) -> null).summary())
        .isEqualTo(new Summary(0, 0, 0, 0, 0, 0));
  }

  @Test
  void tenThousandImmediateAnswersDoNotOverflowTheStack() {
    Episode episode =
        Episodes.runAsync(Race.environment(), turn -> completedFuture(Race.RESTART)).join();
    assertThat(episode.finalTurn().info().steps()).isEqualTo(10_000);
  }

  @Test
  void anIllegalActionEndsTheCallUnscored() {
    assertThatThrownBy(() -> Episodes.run(Race.environment(), turn -> Action.of("fly")))
        .isInstanceOf(PlayException.class);
    assertThatThrownBy(
            Episodes.evaluateAsync(
                    CASES,
                    EpisodesTest::environment,
                    (turn, c) -> completedFuture(Action.of("fly")))
                ::join)
        .hasCauseInstanceOf(PlayException.class);
  }

  @Test
  void anAnswerThatComesAfterACancellationIsNotPlayed() {
    CompletableFuture<Action> late = new CompletableFuture<>();
    Environment alone = Race.environment();
    Environment evaluated = Race.environment();
    Episodes.runAsync(alone, turn -> late).cancel(false);
    Episodes.evaluateAsync(CASES, c -> evaluated, (turn, c) -> late).cancel(false);
    late.complete(Race.ADVANCE);
    assertThat(alone.transcript().actions()).isEmpty();
    assertThat(evaluated.transcript().actions()).isEmpty();
  }
}
