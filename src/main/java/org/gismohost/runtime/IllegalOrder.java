package org.gismohost.runtime;

import org.gismohost.api.TankOrder;
import org.jspecify.annotations.Nullable;

/**
 * An order that broke a rule, and what became of it.
 *
 * @param tankId the tank that the order names, or -1 for a null entry
 * @param order as the strategy gave it
 */
public record IllegalOrder(
    int tankId, @Nullable TankOrder order, String reason, Handling handling) {

  /** What became of an illegal order. */
  public enum Handling {
    /** Stepped to the nearest legal order. */
    REPAIRED,
    /** Left out. */
    DROPPED,
    /** Sent as it is, for the referee to reject. */
    PASSED_ON
  }
}
