package org.gismohost.strategies;

import java.util.ArrayList;
import java.util.List;
import org.gismohost.api.Heading;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.api.TerrainType;

/** Closes in on the nearest enemy in sight and fires; with none in sight, makes for a forest. */
final class HeuristicStrategy implements Strategy {
  private static final int HALTING_DISTANCE = 20;

  @Override
  public List<TankOrder> decide(StateView view) {
    List<TankOrder> orders = new ArrayList<>(view.ownTanks().size());
    for (TankView tank : view.ownTanks()) {
      orders.add(
          view.visibleTanks().isEmpty()
              ? seekCover(tank, view.terrain())
              : engage(tank, nearestEnemy(tank, view.visibleTanks())));
    }
    return orders;
  }

  private static TankOrder engage(TankView tank, TankView enemy) {
    double distance = tank.distanceTo(enemy.x(), enemy.y());
    Heading bearing = tank.bearingTo(enemy.x(), enemy.y());
    Speed speed = distance <= HALTING_DISTANCE ? Speed.HALTED : Speed.AHEAD_HALF;
    boolean fire =
        tank.turretHeading() == bearing && distance <= TankView.GUN_RANGE && tank.ammo() > 0;
    return new TankOrder(tank.id(), speed, bearing, false, bearing, fire, enemy.x(), enemy.y())
        .steppedFor(tank);
  }

  private static TankOrder seekCover(TankView tank, Terrain terrain) {
    return terrain
        .nearest(TerrainType.FOREST, tank.x(), tank.y())
        .filter(cover -> cover.x() != tank.x() || cover.y() != tank.y())
        .map(
            cover ->
                TankOrder.builder(tank)
                    .speedToward(Speed.AHEAD_HALF)
                    .turnToward(cover.x(), cover.y())
                    .build())
        .orElseGet(() -> TankOrder.hold(tank));
  }

  private static TankView nearestEnemy(TankView tank, List<TankView> enemies) {
    TankView nearest = enemies.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (TankView enemy : enemies) {
      double distance = tank.distanceTo(enemy.x(), enemy.y());
      if (distance < least || (distance == least && enemy.id() < nearest.id())) {
        nearest = enemy;
        least = distance;
      }
    }
    return nearest;
  }
}
