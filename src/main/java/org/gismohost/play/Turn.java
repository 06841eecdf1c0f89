package org.gismohost.play;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * What an agent decides from. Once the episode is done, both lists of actions are empty.
 *
 * @param reward that of the latest step, or 0 after a reset
 */
public record Turn(
    View observation,
    List<Action> legalActions,
    List<Action> systemActions,
    double reward,
    Info info) {

  public Turn {
    requireNonNull(observation, "observation");
    requireNonNull(info, "info");
    legalActions = List.copyOf(legalActions);
    systemActions = List.copyOf(systemActions);
  }

  /** The kinds of gameplay move that the observation offers. */
  public List<ActionDefinition> actionDefinitions() {
    return observation.actions();
  }

  /** Whether the game was won or lost. */
  public boolean terminated() {
    return done() && !truncated();
  }

  /** Whether the step limit ended a game that was still being played. */
  public boolean truncated() {
    return info.terminationReason() == TerminationReason.STEP_LIMIT;
  }

  /** Whether the episode is terminated or truncated. */
  public boolean done() {
    return info.terminationReason() != null;
  }
}
