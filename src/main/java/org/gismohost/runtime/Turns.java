package org.gismohost.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shares the cores among versions, where the operating system would share them among threads. When
 * many long decisions compete, each pool runs a few at a time and the rest wait at a checkpoint.
 * Short decisions are never held.
 */
final class Turns {
  static final long LONG_DECISION = 10_000_000;

  /** More than the cores, so that none goes idle between two turns. */
  private static final int MAX_RUNNING = 2 * Runtime.getRuntime().availableProcessors();

  private Turns() {}

  /** Deals the next turns, and says whether any call has to wait. */
  static boolean deal(List<Call> calls, long now) {
    List<Call> rivals = new ArrayList<>();
    int unwinding = 0;
    for (Call call : calls) {
      if (competes(call, now)) {
        rivals.add(call);
      } else if (call.held() && unwinding++ < MAX_RUNNING) {
        // Stopped ones go a few at a time. A crowd would keep the watchdog from other deadlines.
        call.hold(false);
      }
    }
    if (rivals.size() <= MAX_RUNNING) {
      rivals.forEach(call -> call.hold(false));
      return unwinding > 0;
    }
    rivals.sort(Comparator.comparingLong(call -> Observation.of(call).lastTurn - now));
    Map<WorkerPool, List<Call>> byPool = new HashMap<>();
    for (Call call : rivals) {
      byPool.computeIfAbsent(requireNonNull(call.job).pool, pool -> new ArrayList<>()).add(call);
    }
    int share = Math.max(1, MAX_RUNNING / byPool.size());
    for (List<Call> longestWaitingFirst : byPool.values()) {
      for (int i = 0; i < longestWaitingFirst.size(); i++) {
        Call call = longestWaitingFirst.get(i);
        call.hold(i >= share);
        if (i < share) {
          Observation.of(call).lastTurn = now;
        }
      }
    }
    return true;
  }

  private static boolean competes(Call call, long now) {
    return call.job != null
        && call.stopped() == null
        && call.loaded().hasCheckpoints()
        && now - call.began() > LONG_DECISION
        && (call.held() || call.thread().getState() == Thread.State.RUNNABLE);
  }
}
