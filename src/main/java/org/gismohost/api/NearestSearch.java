package org.gismohost.api;

/** The best cell so far in one call of {@link Terrain#nearest}. */
final class NearestSearch {
  private final int x;
  private final int y;

  // A double, because the square of a distance between two ints can overflow a long.
  private double bestSquare = Double.POSITIVE_INFINITY;
  private int bestX;
  private int bestY;

  NearestSearch(int x, int y) {
    this.x = x;
    this.y = y;
  }

  /** Considers the marked cells of a tile. False means that its whole row is too far away. */
  boolean visit(int left, int top, long cells) {
    double rowSquare = gapSquared(y, top);
    if (rowSquare > bestSquare) {
      return false;
    }
    if (cells != 0 && rowSquare + gapSquared(x, left) <= bestSquare) {
      for (long rest = cells; rest != 0; rest &= rest - 1) {
        int bit = Long.numberOfTrailingZeros(rest);
        consider(left + (bit & 7), top + (bit >> 3));
      }
    }
    return true;
  }

  Terrain.Cell result() {
    return new Terrain.Cell(bestX, bestY);
  }

  private void consider(int cellX, int cellY) {
    double dx = (double) cellX - x;
    double dy = (double) cellY - y;
    double square = dx * dx + dy * dy;
    if (square < bestSquare
        || (square == bestSquare && (cellY < bestY || (cellY == bestY && cellX < bestX)))) {
      bestSquare = square;
      bestX = cellX;
      bestY = cellY;
    }
  }

  private static double gapSquared(int point, int tileStart) {
    double gap = (double) Math.max(0, Math.max((long) tileStart - point, point - (tileStart + 7L)));
    return gap * gap;
  }
}
