package org.gismohost.runtime;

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

  /** A thread that a strategy started has inherited its loader as the context loader. */
  private static void endThreads(Alarm alarm) {
    alarm.stopStrays(true);
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[root.activeCount() + 64];
    int count = root.enumerate(threads);
    for (int i = 0; i < count; i++) {
      Thread thread = threads[i];
      // A subclass of the strategy's could override these methods, and run them on the watchdog.
      if (thread.getClass().getClassLoader() == null
          && thread.getContextClassLoader() instanceof StrategyLoader loader
          && loader.alarm() == alarm
          && !Runner.runsDecisions(thread)) {
        thread.setUncaughtExceptionHandler((ended, expected) -> {});
        thread.interrupt();
      }
    }
  }
}
