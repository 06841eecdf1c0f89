package veteran;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gismohost.api.Heading;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain.Cell;

/**
 * The cost of the best way to one goal from every cell, so that one search serves all tanks: each
 * drives downhill. It is Dijkstra's algorithm, run outward from the goal as far as is asked for.
 */
final class Route {
  static final int UNREACHABLE = Integer.MAX_VALUE;

  private static final Heading[] WAYS = Heading.values();

  private final Chart chart;
  private final Area area;
  private final Cell goal;
  private final int[] cost;
  private final CellQueue queue = new CellQueue(3 * Chart.ASTRAY);

  Route(Chart chart, Cell goal) {
    this.chart = chart;
    this.goal = goal;
    area = chart.area();
    cost = new int[area.places()];
    Arrays.fill(cost, UNREACHABLE);
    Cell end = area.clamp(goal);
    cost[area.indexOf(end.x(), end.y())] = 0;
    queue.add(area.indexOf(end.x(), end.y()), 0);
  }

  Cell goal() {
    return goal;
  }

  boolean canBeDrivenBy(TankView tank) {
    return costFrom(tank.x(), tank.y()) != UNREACHABLE;
  }

  int costFrom(int x, int y) {
    if (chart.price(x, y) == Chart.IMPASSABLE) {
      return UNREACHABLE;
    }
    int start = area.indexOf(x, y);
    while (!queue.isEmpty() && queue.leastCost() < cost[start]) {
      int reached = queue.leastCost();
      int cell = queue.remove();
      if (cost[cell] == reached) {
        spread(cell, reached);
      }
    }
    return cost[start];
  }

  private void spread(int cell, int reached) {
    int row = area.indexOf(0, 1) - area.indexOf(0, 0);
    // A diagonal step costs half as much again.
    enter(cell - 1, reached, 2);
    enter(cell + 1, reached, 2);
    enter(cell - row, reached, 2);
    enter(cell + row, reached, 2);
    enter(cell - row - 1, reached, 3);
    enter(cell - row + 1, reached, 3);
    enter(cell + row - 1, reached, 3);
    enter(cell + row + 1, reached, 3);
  }

  private void enter(int cell, int reached, int length) {
    int price = chart.price(cell);
    int atCost = reached + price * length;
    if (atCost < cost[cell] && price != Chart.IMPASSABLE) {
      cost[cell] = atCost;
      queue.add(cell, atCost);
    }
  }

  /** The cells on the best way to the goal. */
  List<Cell> trailFrom(Cell start) {
    List<Cell> trail = new ArrayList<>();
    Cell next = start;
    Cell here;
    do {
      here = next;
      trail.add(here);
      for (Heading way : WAYS) {
        if (costFrom(here.x() + way.dx(), here.y() + way.dy()) < costFrom(next.x(), next.y())) {
          next = new Cell(here.x() + way.dx(), here.y() + way.dy());
        }
      }
    } while (!next.equals(here));
    return trail;
  }
}
