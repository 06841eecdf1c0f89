package org.gismohost.runtime;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A thread that runs decisions, and the place where the watchdog finds its current one. */
final class Runner {
  private static final ThreadLocal<Runner> CURRENT = new ThreadLocal<>();
  private static final Set<Runner> ALL = ConcurrentHashMap.newKeySet();

  final Thread thread = Thread.currentThread();
  private volatile @Nullable Call call;

  private Runner() {}

  static Runner current() {
    Runner runner = CURRENT.get();
    if (runner == null) {
      runner = new Runner();
      CURRENT.set(runner);
      ALL.removeIf(other -> !other.thread.isAlive());
      ALL.add(runner);
    }
    return runner;
  }

  static @Nullable Call currentCall() {
    Runner runner = CURRENT.get();
    return runner == null ? null : runner.call;
  }

  /** Adds the calls that are running now to a list. */
  static void collectCalls(List<Call> calls) {
    for (Runner runner : ALL) {
      Call running = runner.call;
      if (running != null) {
        calls.add(running);
      }
    }
  }

  /** Whether a decision that is within its rights is running on this loading of a revision. */
  static boolean anyDeciding(Alarm alarm) {
    for (Runner runner : ALL) {
      Call running = runner.call;
      if (running != null && running.loaded().alarm == alarm && running.stopped() == null) {
        return true;
      }
    }
    return false;
  }

  /** By identity, since a strategy's thread could override {@code equals}. */
  static Set<Thread> threads() {
    Set<Thread> threads = Collections.newSetFromMap(new IdentityHashMap<>());
    ALL.forEach(runner -> threads.add(runner.thread));
    return threads;
  }

  /** Shows a call, and returns the one it is nested in: a strategy may play matches of its own. */
  @Nullable Call begin(Call next) {
    Call outer = call;
    call = next;
    Watchdog.alert();
    return outer;
  }

  void end(@Nullable Call outer) {
    call = outer;
  }
}
