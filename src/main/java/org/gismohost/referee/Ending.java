package org.gismohost.referee;

import java.util.Locale;

/** The five ways in which a match ends. If several hold at once, the first one names it. */
public enum Ending {
  BLOCKHOUSE_DESTROYED,
  TANKS_ELIMINATED,
  SURRENDER,
  FORFEIT,
  TURN_LIMIT;

  /**
   * The ending that the platform calls {@code wire}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Ending fromWire(String wire) {
    for (Ending ending : values()) {
      if (ending.wire().equals(wire)) {
        return ending;
      }
    }
    throw new IllegalArgumentException("No match ends by \"" + wire + "\"");
  }

  /** The platform's name for it, such as {@code turn_limit}. */
  public String wire() {
    return name().toLowerCase(Locale.ROOT);
  }
}
