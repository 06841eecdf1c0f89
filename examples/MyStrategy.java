import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.gismohost.api.Heading;
import org.gismohost.api.MatchContext;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.api.Terrain.Cell;
import org.gismohost.api.TerrainType;

/**
 * A strategy to start from: drive to where the enemy's base should be, and halt to fire at whatever
 * comes within range. To improve it, keep to the forests, or have all guns pick one target.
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
  // Each side of each match has its own instance, so fields are your memory of the match.
  private final Map<Cell, Integer> stepsToGoal = new HashMap<>();
  private MatchContext context = MatchContext.builder().build();
  private double range;

  @Override
  public void start(MatchContext context) {
    this.context = context;
    // Params come from the config, or from the command line: MyStrategy.java,range=30
    range = Double.parseDouble(context.params().getOrDefault("range", "70"));
  }

  @Override
  public List<TankOrder> decide(StateView view) {
    if (stepsToGoal.isEmpty() && !view.ownTanks().isEmpty()) {
      plan(view.terrain(), view.ownTanks().get(0));
    }
    return view.ownTanks().stream()
        .map(tank -> target(view, tank).map(at -> attack(tank, at)).orElse(advance(view, tank)))
        .toList();
  }

  /** The nearest enemy tank within range, or else the enemy's blockhouse from close by. */
  private Optional<Cell> target(StateView view, TankView tank) {
    Stream<Cell> tanks =
        view.visibleTanks().stream()
            .filter(enemy -> tank.distanceTo(enemy.x(), enemy.y()) <= range)
            .sorted(Comparator.comparingDouble(enemy -> tank.distanceTo(enemy.x(), enemy.y())))
            .map(enemy -> new Cell(enemy.x(), enemy.y()));
    Stream<Cell> base =
        view.blockhouses().stream()
            .filter(house -> house.side() != tank.side())
            .filter(house -> tank.distanceTo(house.x(), house.y()) <= range / 2)
            .map(house -> new Cell(house.x(), house.y()));
    return tank.ammo() == 0 ? Optional.empty() : Stream.concat(tanks, base).findFirst();
  }

  private static TankOrder attack(TankView tank, Cell at) {
    // The builder takes goals, however far off, and steps toward them. Its orders are always legal.
    TankOrder.Builder order = TankOrder.builder(tank).speedToward(Speed.HALTED).aim(at.x(), at.y());
    // Rounds are few, so fire only if the turret gets there in this impulse.
    if (order.build().turretAfter(tank) == tank.bearingTo(at.x(), at.y())) {
      order.fireAt(at.x(), at.y());
    }
    return order.build();
  }

  /**
   * Drives to the neighbouring cell that is nearest to the goal, straight on if that is as good.
   */
  private TankOrder advance(StateView view, TankView tank) {
    Heading best = tank.heading();
    for (Heading way : Heading.values()) {
      best = stepsAfter(view, tank, way) < stepsAfter(view, tank, best) ? way : best;
    }
    // A halted tank turns twice as fast.
    int turn = tank.heading().turnDistance(best);
    Speed speed = turn == 0 ? Speed.AHEAD_FULL : turn == 1 ? Speed.AHEAD_HALF : Speed.HALTED;
    return TankOrder.builder(tank).speedToward(speed).turnToward(best).aim(best).build();
  }

  private int stepsAfter(StateView view, TankView tank, Heading way) {
    Cell next = new Cell(tank.x() + way.dx(), tank.y() + way.dy());
    boolean taken = view.ownTanks().stream().anyMatch(t -> t.x() == next.x() && t.y() == next.y());
    return taken ? Integer.MAX_VALUE : stepsToGoal.getOrDefault(next, Integer.MAX_VALUE);
  }

  /** Picks the goal, and searches outward from it, so that every cell knows how far it is. */
  private void plan(Terrain terrain, TankView home) {
    // A view tells neither the size of the field nor where the enemy is. But the terrain shows
    // roughly how far the field goes, and a fair map puts the two sides opposite each other.
    IntSummaryStatistics xs = new IntSummaryStatistics();
    IntSummaryStatistics ys = new IntSummaryStatistics();
    Stream.of(TerrainType.FOREST, TerrainType.WATER, TerrainType.MOUNTAIN)
        .flatMap(type -> terrain.cells(type).stream())
        .forEach(
            cell -> {
              xs.accept(cell.x());
              ys.accept(cell.y());
            });
    Cell goal =
        terrain.size() == 0
            ? new Cell(home.x() + 200 * home.heading().dx(), home.y() + 200 * home.heading().dy())
            : new Cell(xs.getMin() + xs.getMax() - home.x(), ys.getMin() + ys.getMax() - home.y());
    context.note("Heading for " + goal); // Notes show in the replay.
    for (Cell end : List.of(goal, new Cell(home.x(), home.y()))) {
      xs.accept(end.x());
      ys.accept(end.y());
    }
    stepsToGoal.put(goal, 0);
    for (Queue<Cell> open = new ArrayDeque<>(List.of(goal)); !open.isEmpty(); ) {
      Cell from = open.remove();
      for (Heading way : Heading.values()) {
        Cell to = new Cell(from.x() + way.dx(), from.y() + way.dy());
        TerrainType ground = terrain.at(to.x(), to.y());
        boolean passable = ground == TerrainType.PLAIN || ground == TerrainType.FOREST;
        if (passable && spans(xs, to.x()) && spans(ys, to.y()) && !stepsToGoal.containsKey(to)) {
          stepsToGoal.put(to, stepsToGoal.get(from) + 1);
          open.add(to);
        }
      }
    }
  }

  private static boolean spans(IntSummaryStatistics seen, int value) {
    return seen.getMin() <= value && value <= seen.getMax();
  }
}
