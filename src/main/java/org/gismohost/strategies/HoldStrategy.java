package org.gismohost.strategies;

import java.util.List;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;

/** Keeps every tank's speed and heading, and never fires. */
final class HoldStrategy implements Strategy {
  @Override
  public List<TankOrder> decide(StateView view) {
    return view.ownTanks().stream().map(TankOrder::hold).toList();
  }
}
