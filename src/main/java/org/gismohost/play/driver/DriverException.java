package org.gismohost.play.driver;

import org.jspecify.annotations.Nullable;

/** A step that a driver could not decide. The message never holds the key. */
public final class DriverException extends RuntimeException {
  /** Whose fault it was. */
  public enum Kind {
    /** The provider could not be reached, refused, or answered in the wrong shape. */
    PROVIDER,
    /** The model's reply held no decision, or one that is not legal. */
    ILLEGAL_REPLY,
    /** The step outlasted its timeout. */
    TIMEOUT,
    /** A signal, an interrupt or a reset ended the step. */
    CANCELLED
  }

  private final Kind kind;
  private final transient @Nullable Usage usage;

  public DriverException(Kind kind, String message) {
    this(kind, message, null);
  }

  public DriverException(Kind kind, String message, @Nullable Usage usage) {
    super(message);
    this.kind = kind;
    this.usage = usage;
  }

  public Kind kind() {
    return kind;
  }

  /** What the failed step cost, if the provider said so. */
  public @Nullable Usage usage() {
    return usage;
  }
}
