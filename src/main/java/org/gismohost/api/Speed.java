package org.gismohost.api;

/** A tank's four gears, in order. An order may change the speed by one step. */
public enum Speed {
  BACK_HALF,
  HALTED,
  AHEAD_HALF,
  AHEAD_FULL;

  private static final Speed[] GEARS = values();

  /**
   * The speed that the protocol writes as {@code wire}.
   *
   * @throws IllegalArgumentException unless it is 0 to 3
   */
  public static Speed fromWire(int wire) {
    if (wire < 0 || wire >= GEARS.length) {
      throw new IllegalArgumentException("A speed is 0 to 3, but got " + wire);
    }
    return GEARS[wire];
  }

  /** The protocol's integer: 0 for {@link #BACK_HALF} up to 3 for {@link #AHEAD_FULL}. */
  public int wire() {
    return ordinal();
  }

  /** The speed nearest to the goal that one order can reach from this one. */
  public Speed stepToward(Speed goal) {
    return GEARS[ordinal() + Integer.signum(goal.ordinal() - ordinal())];
  }

  /** The steps that a hull may turn in an order for this speed: 2 when halted, else 1. */
  public int turnAllowance() {
    return this == HALTED ? 2 : 1;
  }
}
