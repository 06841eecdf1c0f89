package org.gismohost.arena;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Has a thread rest three times as long as it worked, while something more urgent is going on.
 * Thread priorities would not do: on Linux the JVM ignores them.
 */
final class Pacer {
  private static final long SHIFT_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
  private static final long LONGEST_REST_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final int REST_FACTOR = 3;

  private final BooleanSupplier urgent;
  private long shiftBegan = System.nanoTime();

  Pacer(BooleanSupplier urgent) {
    this.urgent = urgent;
  }

  /** Called between pieces of work. */
  void giveWay() {
    long now = System.nanoTime();
    if (now - shiftBegan < SHIFT_NANOS) {
      return;
    }
    long until = now + Math.min(REST_FACTOR * (now - shiftBegan), LONGEST_REST_NANOS);
    for (; now - until < 0 && urgent.getAsBoolean(); now = System.nanoTime()) {
      LockSupport.parkNanos(Math.min(until - now, 25 * SHIFT_NANOS));
    }
    shiftBegan = now;
  }
}
