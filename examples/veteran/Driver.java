package veteran;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.gismohost.api.Heading;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain.Cell;

/** Drives the tanks down a route for one impulse, clear of each other and as a group. */
final class Driver {
  /** A tank slows down when it leads the last one by this many cells. */
  private static final int LEAD = 5;

  private final Frontier frontier;
  private final Route route;
  private final Set<Cell> taken = new HashSet<>();
  private final Optional<TankView> rear;
  private final int fullStride;

  Driver(StateView view, Route route, Frontier frontier, int fullStride) {
    this.frontier = frontier;
    this.route = route;
    this.fullStride = fullStride;
    view.ownTanks().forEach(tank -> taken.add(Sight.cellOf(tank)));
    view.visibleTanks().forEach(tank -> taken.add(Sight.cellOf(tank)));
    view.blockhouses().forEach(house -> taken.add(new Cell(house.x(), house.y())));
    rear =
        view.ownTanks().stream()
            .filter(tank -> tank.ammo() > 0 && route.canBeDrivenBy(tank))
            .max(Comparator.comparingInt(tank -> route.costFrom(tank.x(), tank.y())));
  }

  void steer(TankView tank, TankOrder.Builder order) {
    Heading best = tank.heading();
    int least = costAfter(tank, best, 1);
    for (Heading way : Heading.values()) {
      int cost = costAfter(tank, way, 1);
      if (cost < least) {
        best = way;
        least = cost;
      }
    }
    Heading reachable = tank.heading().stepToward(best, Speed.AHEAD_HALF.turnAllowance());
    Speed speed = speedFor(tank, reachable, best);
    order.speedToward(speed).turnToward(best);
    if (speed != Speed.HALTED) {
      taken.add(ahead(tank, reachable, 1));
    }
  }

  private Speed speedFor(TankView tank, Heading way, Heading best) {
    int next = costAfter(tank, way, 1);
    // The best way may lead uphill, round a tank that is in the way.
    if (next == Route.UNREACHABLE || (next >= route.costFrom(tank.x(), tank.y()) && way != best)) {
      return Speed.HALTED;
    }
    if (rear.filter(last -> tank.distanceTo(last.x(), last.y()) > LEAD).isPresent()) {
      return Speed.AHEAD_HALF;
    }
    for (int cells = 2; cells <= fullStride; cells++) {
      if (costAfter(tank, way, cells) >= costAfter(tank, way, cells - 1)) {
        return Speed.AHEAD_HALF;
      }
    }
    return Speed.AHEAD_FULL;
  }

  private int costAfter(TankView tank, Heading way, int cells) {
    Cell cell = ahead(tank, way, cells);
    return taken.contains(cell) || frontier.hasBumpedInto(cell)
        ? Route.UNREACHABLE
        : route.costFrom(cell.x(), cell.y());
  }

  private static Cell ahead(TankView tank, Heading way, int cells) {
    return new Cell(tank.x() + way.dx() * cells, tank.y() + way.dy() * cells);
  }
}
