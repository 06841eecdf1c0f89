package org.gismohost.strategies;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.gismohost.api.Heading;
import org.gismohost.api.MatchContext;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;

/** Wanders legally, and fires half the time at a random enemy in sight. */
final class RandomStrategy implements Strategy {
  private static final Speed[] SPEEDS = Speed.values();
  private static final Heading[] HEADINGS = Heading.values();

  // The algorithm of java.util.Random is specified, so a seed plays alike on every JDK.
  private final Random random = new Random(0);

  @Override
  public void start(MatchContext context) {
    random.setSeed(context.seed());
  }

  @Override
  public List<TankOrder> decide(StateView view) {
    List<TankView> enemies = view.visibleTanks();
    List<TankOrder> orders = new ArrayList<>(view.ownTanks().size());
    for (TankView tank : view.ownTanks()) {
      TankOrder.Builder order =
          TankOrder.builder(tank)
              .speedToward(SPEEDS[random.nextInt(SPEEDS.length)])
              .turnToward(HEADINGS[random.nextInt(HEADINGS.length)]);
      if (!enemies.isEmpty() && random.nextBoolean()) {
        order.fireAt(enemies.get(random.nextInt(enemies.size())));
      }
      orders.add(order.build());
    }
    return orders;
  }
}
