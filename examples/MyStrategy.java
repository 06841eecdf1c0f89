import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.gismohost.api.BlockhouseView;
import org.gismohost.api.Heading;
import org.gismohost.api.MatchContext;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.api.TerrainType;

/**
 * A strategy to start from: drive across the map, and stop to shoot at whatever is in range.
 *
 * <pre>
 * gismo match examples/MyStrategy.java heuristic    play it once
 * gismo arena examples/MyStrategy.java heuristic    find out which is stronger
 * gismo serve examples/MyStrategy.java              host it
 * </pre>
 *
 * <p>docs/strategies.md explains the views and the orders.
 */
public class MyStrategy implements Strategy {
  /** Turns to try, in eighths of a circle, when the way ahead is blocked. */
  private static final int[] DETOURS = {0, 1, 2, 3, -1, -2, -3, 4};

  // Each side of each match has its own instance, so fields are your memory of the match.
  private MatchContext context = MatchContext.builder().build();
  private double range;
  private Optional<Terrain.Cell> goal = Optional.empty();

  @Override
  public void start(MatchContext context) {
    this.context = context;
    // Params come from the config, or from the command line: MyStrategy.java,range=60
    range = Double.parseDouble(context.params().getOrDefault("range", "100"));
  }

  @Override
  public List<TankOrder> decide(StateView view) {
    List<TankOrder> orders = new ArrayList<>();
    for (TankView tank : view.ownTanks()) {
      Optional<Terrain.Cell> target = target(view, tank);
      orders.add(target.isPresent() ? attack(tank, target.get()) : advance(view, tank));
    }
    return orders;
  }

  /** The nearest enemy tank within range, or else the enemy's blockhouse. */
  private Optional<Terrain.Cell> target(StateView view, TankView tank) {
    if (tank.ammo() == 0) {
      return Optional.empty();
    }
    return view.visibleTanks().stream()
        .map(enemy -> new Terrain.Cell(enemy.x(), enemy.y()))
        .filter(cell -> tank.distanceTo(cell.x(), cell.y()) <= range)
        .min(Comparator.comparingDouble(cell -> tank.distanceTo(cell.x(), cell.y())))
        .or(() -> enemyBase(view, tank).filter(at -> tank.distanceTo(at.x(), at.y()) <= range / 2));
  }

  private TankOrder attack(TankView tank, Terrain.Cell target) {
    // The builder takes goals, however far off, and steps toward them. Its orders are always legal.
    TankOrder.Builder order =
        TankOrder.builder(tank).speedToward(Speed.HALTED).aim(target.x(), target.y());
    // Rounds are few, so fire only if the turret gets there in this impulse.
    if (order.build().turretAfter(tank) == tank.bearingTo(target.x(), target.y())) {
      order.fireAt(target.x(), target.y());
      context.note("tank " + tank.id() + " fires at " + target); // Notes show in the replay.
    }
    return order.build();
  }

  private TankOrder advance(StateView view, TankView tank) {
    // An enemy blockhouse is in a view only while it is in sight, so remember where it was.
    goal = enemyBase(view, tank).or(() -> goal).or(() -> farSide(view.terrain(), tank));
    Heading direct = goal.map(cell -> tank.bearingTo(cell.x(), cell.y())).orElse(tank.heading());
    for (int detour : DETOURS) {
      Heading way = direct.turned(detour);
      if (isOpen(view, tank, way)) {
        // A halted tank turns twice as fast.
        Speed speed = tank.heading().turnDistance(way) > 1 ? Speed.HALTED : Speed.AHEAD_FULL;
        return TankOrder.builder(tank).speedToward(speed).turnToward(way).aim(direct).build();
      }
    }
    return TankOrder.hold(tank);
  }

  /** This looks only two cells ahead. A path search would be a good first improvement. */
  private static boolean isOpen(StateView view, TankView tank, Heading way) {
    for (int step = 1; step <= 2; step++) {
      int x = tank.x() + step * way.dx();
      int y = tank.y() + step * way.dy();
      TerrainType ground = view.terrain().at(x, y);
      if (ground == TerrainType.WATER
          || ground == TerrainType.MOUNTAIN
          || view.ownTanks().stream().anyMatch(other -> other.x() == x && other.y() == y)
          || view.blockhouses().stream().anyMatch(house -> house.x() == x && house.y() == y)) {
        return false;
      }
    }
    return true;
  }

  private static Optional<Terrain.Cell> enemyBase(StateView view, TankView tank) {
    for (BlockhouseView house : view.blockhouses()) {
      if (house.side() != tank.side()) {
        return Optional.of(new Terrain.Cell(house.x(), house.y()));
      }
    }
    return Optional.empty();
  }

  /** A view does not tell the size of the field, so head for the farthest forest. */
  private static Optional<Terrain.Cell> farSide(Terrain terrain, TankView tank) {
    return terrain.cells(TerrainType.FOREST).stream()
        .max(Comparator.comparingDouble(cell -> tank.distanceTo(cell.x(), cell.y())));
  }
}
