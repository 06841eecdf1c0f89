package veteran;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.gismohost.api.Heading;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain.Cell;

/**
 * One side for one match. In each impulse a tank either stands and fights, or drives on.
 *
 * <p>{@link Memory} and {@link Frontier} gather what the views show. {@link Scout} picks a goal,
 * {@link Approach} plans the way there and {@link Driver} follows it. {@link Gunnery} picks the
 * targets.
 */
final class Squad {
  private static final int TURRET_STEPS = 2;

  private final Memory memory;
  private final Frontier frontier;
  private final Scout scout;
  private final Gunnery gunnery;

  Squad(StateView first, Consumer<String> notes) {
    memory = new Memory(first);
    frontier = new Frontier(first, memory.home());
    scout = new Scout(memory, frontier, notes);
    gunnery = new Gunnery(memory);
  }

  List<TankOrder> command(StateView view) {
    memory.update(view);
    frontier.update(view);
    gunnery.prepare(view);
    Route route = scout.route(view);
    Driver driver = new Driver(view, route, frontier, memory.fullStride());

    List<TankOrder> orders = new ArrayList<>();
    for (TankView tank : view.ownTanks()) {
      TankOrder.Builder order = TankOrder.builder(tank);
      Optional<Target> target = gunnery.choose(tank);
      if (target.isPresent()) {
        standAndAim(tank, target.get().cell(), order);
        gunnery.fireIfAimed(tank, target.get(), order);
      } else {
        driver.steer(tank, order);
        Cell danger =
            memory
                .nearestThreat(tank)
                .orElse(memory.enemyBase().orElse(frontier.likelyEnemyBase()));
        order.aim(danger.x(), danger.y());
      }
      orders.add(order.build());
    }
    frontier.expect(orders);
    return orders;
  }

  /** A halted tank shoots straighter. The hull carries the turret, so it helps with a long turn. */
  private static void standAndAim(TankView tank, Cell target, TankOrder.Builder order) {
    Heading bearing = tank.bearingTo(target.x(), target.y());
    Heading turret = tank.turretHeading();
    order.speedToward(Speed.HALTED).aim(bearing);
    if (turret.turnDistance(bearing) > TURRET_STEPS) {
      boolean clockwise = turret.stepToward(bearing, 1) == turret.turned(1);
      order.turnToward(tank.heading().turned(clockwise ? 2 : -2));
    }
  }
}
