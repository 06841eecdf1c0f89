package org.gismohost.replay;

import org.gismohost.config.InputException;

/** A replay cannot be read, or not to its end. The message says how far it is good. */
public final class ReplayException extends InputException {
  private final boolean cut;

  ReplayException(String message, boolean cut) {
    super(message);
    this.cut = cut;
  }

  /** Whether the file merely stops early, as that of a live match or a crashed host does. */
  public boolean isCut() {
    return cut;
  }
}
