import java.util.List;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;
import org.gismohost.api.TerrainType;

/** A strategy that costs next to nothing, so that a run measures the host. */
public class Patrol implements Strategy {
  @Override
  public List<TankOrder> decide(StateView view) {
    return view.ownTanks().stream().map(tank -> order(view, tank)).toList();
  }

  private static TankOrder order(StateView view, TankView tank) {
    TankOrder.Builder order = TankOrder.builder(tank).speedToward(Speed.AHEAD_FULL);
    int x = tank.x() + tank.heading().dx();
    int y = tank.y() + tank.heading().dy();
    if (view.terrain().at(x, y) != TerrainType.PLAIN) {
      order.turnToward(tank.heading().turned(1));
    }
    view.visibleTanks().stream().findFirst().ifPresent(enemy -> order.aim(enemy.x(), enemy.y()));
    return order.build();
  }
}
