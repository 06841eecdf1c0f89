package org.gismohost.deploy;

import org.gismohost.config.FailureException;

/** A change that was refused. Nothing was stored, and the version serves as before. */
public final class DeployException extends FailureException {
  /** Why. */
  public enum Reason {
    /** There is no such version or revision. */
    UNKNOWN,
    /** The version's state forbids it: it is locked, is in the config, or needs a key. */
    CONFLICT,
    /** The strategy does not compile, start or fit. */
    BROKEN
  }

  private final Reason reason;

  DeployException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
