package org.gismohost.referee;

import java.util.List;
import org.gismohost.api.TankOrder;

/**
 * What one side did with one impulse.
 *
 * @param surrenders whether it gives up; its orders are still played
 * @param missed whether it failed to reply in time; it then has no orders
 */
public record Answer(List<TankOrder> orders, boolean surrenders, boolean missed) {

  public Answer {
    orders = missed ? List.of() : List.copyOf(orders);
  }

  /** A reply in time from a side that plays on. */
  public static Answer of(List<TankOrder> orders) {
    return new Answer(orders, false, false);
  }
}
