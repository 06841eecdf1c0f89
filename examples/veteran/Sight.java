package veteran;

import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.api.Terrain.Cell;
import org.gismohost.api.TerrainType;

/** Lines of sight, on the guess that a mountain blocks one, and so does a third cell of forest. */
final class Sight {
  private static final int FOREST_DEPTH = 2;

  /** Is told of one cell after another. */
  interface Visitor {
    void visit(int x, int y);
  }

  /** Tells the type of each cell. */
  interface Ground {
    TerrainType at(int x, int y);
  }

  private Sight() {}

  static Cell cellOf(TankView tank) {
    return new Cell(tank.x(), tank.y());
  }

  static double distance(Cell from, Cell to) {
    double dx = (double) to.x() - from.x();
    double dy = (double) to.y() - from.y();
    return Math.sqrt(dx * dx + dy * dy);
  }

  static boolean isForest(Terrain terrain, Cell cell) {
    return terrain.at(cell.x(), cell.y()) == TerrainType.FOREST;
  }

  static boolean isClear(Terrain terrain, Cell from, Cell to) {
    return trace(terrain::at, from, to, 1, (x, y) -> {});
  }

  /** Visits each cell of an area that an eye sees within a radius, some of them many times. */
  static void sweep(Ground ground, Area area, Cell eye, int radius, Visitor seen) {
    Area rim = Area.around(eye, radius).within(area.grown(1));
    for (int y = rim.top(); y <= rim.bottom(); y++) {
      int stride = y == rim.top() || y == rim.bottom() ? 1 : rim.width() - 1;
      for (int x = rim.left(); x <= rim.right(); x += Math.max(1, stride)) {
        Cell end = new Cell(x, y);
        trace(ground, eye, end, Math.min(1, radius / distance(eye, end)), seen);
      }
    }
  }

  /** Visits the cells between two ends, for a part of the way. False if the line is blocked. */
  private static boolean trace(Ground ground, Cell from, Cell to, double part, Visitor seen) {
    int length = Math.max(Math.abs(to.x() - from.x()), Math.abs(to.y() - from.y()));
    double stepX = (double) (to.x() - from.x()) / length;
    double stepY = (double) (to.y() - from.y()) / length;
    int forest = 0;
    for (int step = 1; step < length * part; step++) {
      int x = from.x() + (int) Math.rint(stepX * step);
      int y = from.y() + (int) Math.rint(stepY * step);
      TerrainType type = ground.at(x, y);
      if (type == TerrainType.MOUNTAIN || (type == TerrainType.FOREST && ++forest > FOREST_DEPTH)) {
        return false;
      }
      seen.visit(x, y);
    }
    return true;
  }
}
