package org.gismohost.play;

import java.util.List;

/** The episodes of some cases, in order, and their summary. */
public record Evaluation(List<Result> episodes, Summary summary) {

  /** One episode to play. */
  public record Case<L>(String id, L level, long seed) {}

  /** How a case ended. */
  public record Result(String id, Turn finalTurn, Transcript<?> transcript) {}

  /** Counts by termination reason, and means over all episodes, which are 0 if there are none. */
  public record Summary(
      int episodes, int won, int failed, int truncated, double meanReward, double meanSteps) {}

  public Evaluation {
    episodes = List.copyOf(episodes);
  }

  static Evaluation of(List<Result> results) {
    List<Info> ends = results.stream().map(result -> result.finalTurn().info()).toList();
    return new Evaluation(
        results,
        new Summary(
            ends.size(),
            count(ends, TerminationReason.WON),
            count(ends, TerminationReason.FAILED),
            count(ends, TerminationReason.STEP_LIMIT),
            ends.stream().mapToDouble(Info::totalReward).average().orElse(0),
            ends.stream().mapToInt(Info::steps).average().orElse(0)));
  }

  private static int count(List<Info> ends, TerminationReason reason) {
    return (int) ends.stream().filter(end -> end.terminationReason() == reason).count();
  }
}
