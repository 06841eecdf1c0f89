package org.gismohost.play.driver;

/**
 * What came of interrupting an agent.
 *
 * @param interrupted whether there was work to stop
 * @param preservesContext whether the agent still remembers the episode
 */
public record Interruption(Mode mode, boolean interrupted, boolean preservesContext) {
  /** The answer of an agent that cannot be interrupted. */
  public static final Interruption UNSUPPORTED = new Interruption(Mode.UNSUPPORTED, false, false);

  /** How an agent is interrupted. */
  public enum Mode {
    RESUME,
    ABORT,
    RESTART,
    UNSUPPORTED
  }
}
