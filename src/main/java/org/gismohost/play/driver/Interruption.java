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
    /** It is stopped, and goes on from a new prompt. */
    RESUME,
    /** Its running step fails. */
    ABORT,
    /** It is stopped, and begins a new conversation. */
    RESTART,
    /** It is left alone. */
    UNSUPPORTED
  }
}
