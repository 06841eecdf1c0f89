package veteran;

import org.gismohost.api.Terrain.Cell;

/**
 * An enemy unit in sight.
 *
 * @param id the tank's, or {@link #BLOCKHOUSE_ID}
 * @param hitsLeft how many more hits should destroy it
 */
record Target(long id, Kind kind, Cell cell, int hitsTaken, int hitsLeft) {
  static final long BLOCKHOUSE_ID = Long.MIN_VALUE;

  /** What it is, and what its end is worth next to the others'. */
  enum Kind {
    BLOCKHOUSE(6),
    DANGEROUS_TANK(1),
    HARMLESS_TANK(0.1);

    private final double worth;

    Kind(double worth) {
      this.worth = worth;
    }
  }

  double worthOfAHit() {
    return kind.worth / hitsLeft;
  }
}
