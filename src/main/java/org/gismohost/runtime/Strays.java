package org.gismohost.runtime;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stops strategy code on threads that run no decision: a parallel stream's, or the strategy's own.
 * Nothing tells which decision such a thread serves. So they are stopped only just after a decision
 * was stopped or the revision unloaded, and only while no sound decision of that revision runs.
 */
final class Strays {
  private static final long SWEEP = 2_000_000_000;
  private static final Map<Alarm, Long> SWEEP_ENDS = new ConcurrentHashMap<>();
  private static final AtomicInteger UNLOADINGS = new AtomicInteger();

  private Strays() {}

  static void sweep(Alarm alarm) {
    if (alarm.unloaded()) {
      UNLOADINGS.incrementAndGet();
    }
    SWEEP_ENDS.put(alarm, System.nanoTime() + SWEEP);
    Watchdog.alert();
  }

  /** A number that changes whenever a revision is unloaded. */
  static int unloadings() {
    return UNLOADINGS.get();
  }

  /** The watchdog's part. Says whether any sweep goes on. */
  static boolean look(long now) {
    SWEEP_ENDS.forEach(
        (alarm, end) -> {
          boolean over = now - end >= 0;
          boolean quiet = !Runner.anyDeciding(alarm);
          if (!alarm.unloaded()) {
            alarm.stopStrays(quiet && !over);
          } else if (quiet) {
            endThreads(alarm);
          }
          if (alarm.unloaded() ? quiet : over) {
            SWEEP_ENDS.remove(alarm, end);
          }
        });
    return !SWEEP_ENDS.isEmpty();
  }

  private static void endThreads(Alarm alarm) {
    alarm.stopStrays(true);
    for (Thread thread : OwnThreads.census().getOrDefault(alarm, List.of())) {
      thread.setUncaughtExceptionHandler((ended, expected) -> {});
      thread.interrupt();
    }
    alarm.threads.shutDownPools();
  }
}
