package org.gismohost.play;

import java.util.Locale;

/** An environment's refusal of a call. The episode is as it was before. */
public final class PlayException extends RuntimeException {
  /** Why the call was refused. */
  public enum Code {
    NOT_STARTED,
    EPISODE_DONE,
    ILLEGAL_ACTION;

    /** The code as JSON spells it, such as {@code illegal_action}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Code code;

  public PlayException(Code code, String message) {
    super(message);
    this.code = code;
  }

  static PlayException notStarted() {
    return new PlayException(Code.NOT_STARTED, "No episode has started. Reset first.");
  }

  static PlayException illegal(Action action) {
    return new PlayException(
        Code.ILLEGAL_ACTION,
        action + " is not legal now. Send one entry of legalActions or systemActions as it is.");
  }

  public Code code() {
    return code;
  }
}
