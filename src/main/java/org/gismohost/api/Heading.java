package org.gismohost.api;

/** The eight compass points, clockwise from north. North is toward smaller y. */
public enum Heading {
  N(0, -1),
  NE(1, -1),
  E(1, 0),
  SE(1, 1),
  S(0, 1),
  SW(-1, 1),
  W(-1, 0),
  NW(-1, -1);

  private static final Heading[] CLOCKWISE = values();
  private static final int HALF_TURN = 4;

  /** The tangent of 22.5 degrees, where an axis gives way to a diagonal. */
  private static final double SECTOR_EDGE = Math.sqrt(2) - 1;

  private final int dx;
  private final int dy;

  Heading(int dx, int dy) {
    this.dx = dx;
    this.dy = dy;
  }

  /**
   * The heading that the protocol writes as {@code wire}.
   *
   * @throws IllegalArgumentException unless it is 0 to 7
   */
  public static Heading fromWire(int wire) {
    if (wire < 0 || wire >= CLOCKWISE.length) {
      throw new IllegalArgumentException("A heading is 0 to 7, but got " + wire);
    }
    return CLOCKWISE[wire];
  }

  /** The protocol's integer: 0 for north, then clockwise to 7. */
  public int wire() {
    return ordinal();
  }

  /** The change in x of one cell's move this way: -1, 0 or 1. */
  public int dx() {
    return dx;
  }

  /** The change in y of one cell's move this way: -1, 0 or 1. */
  public int dy() {
    return dy;
  }

  /** This heading turned clockwise by eighths of a circle, or counterclockwise if negative. */
  public Heading turned(int steps) {
    return CLOCKWISE[(ordinal() + steps) & 7];
  }

  /** The steps between this heading and another, the shorter way round: 0 to 4. */
  public int turnDistance(Heading other) {
    int clockwise = clockwiseTo(other);
    return Math.min(clockwise, CLOCKWISE.length - clockwise);
  }

  /**
   * Turns toward a goal the shorter way, by at most {@code maxSteps}. A turn toward the exact
   * opposite goes clockwise. {@link Speed#turnAllowance} gives the steps that a hull may turn.
   */
  public Heading stepToward(Heading goal, int maxSteps) {
    int steps = Math.min(turnDistance(goal), Math.max(maxSteps, 0));
    return turned(clockwiseTo(goal) <= HALF_TURN ? steps : -steps);
  }

  /** The compass point nearest to the vector (dx, dy), or this heading if the vector is zero. */
  public Heading toward(long dx, long dy) {
    if (dx == 0 && dy == 0) {
      return this;
    }
    double across = Math.abs((double) dx);
    double along = Math.abs((double) dy);
    if (across < along * SECTOR_EDGE) {
      return dy < 0 ? N : S;
    }
    if (along < across * SECTOR_EDGE) {
      return dx > 0 ? E : W;
    }
    if (dx > 0) {
      return dy < 0 ? NE : SE;
    }
    return dy < 0 ? NW : SW;
  }

  private int clockwiseTo(Heading other) {
    return (other.ordinal() - ordinal()) & 7;
  }
}
