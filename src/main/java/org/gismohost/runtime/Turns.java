package org.gismohost.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shares the cores among versions, where the operating system would share them among threads. When
 * many long decisions compete, each pool runs a few at a time and the rest wait. Short decisions
 * are never held.
 *
 * <p>A search that watches the clock waits where it asks for the time, which costs it nothing. Only
 * one that does not is called to a checkpoint, since arming those slows its whole revision.
 */
final class Turns {
  static final long LONG_DECISION = 10_000_000;

  /** More than the cores, so that none goes idle between two turns. */
  private static final int MAX_RUNNING = 2 * Runtime.getRuntime().availableProcessors();

  /** With no other version to be fair to, turns only keep the host's own threads responsive. */
  private static final int MAX_RUNNING_ALONE = 4 * MAX_RUNNING;

  // How long a held call may take to ask for the time again.
  private static final long GRACE_CPU = 10_000_000;
  private static final long GRACE_WALL = 300_000_000;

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
    rivals.sort(Comparator.comparingLong(call -> Observation.of(call).lastTurn - now));
    Map<WorkerPool, List<Call>> byPool = new HashMap<>();
    for (Call call : rivals) {
      byPool.computeIfAbsent(requireNonNull(call.job).pool, pool -> new ArrayList<>()).add(call);
    }
    if (rivals.size() <= (byPool.size() > 1 ? MAX_RUNNING : MAX_RUNNING_ALONE)) {
      rivals.forEach(call -> call.hold(false));
      return unwinding > 0;
    }
    int share = Math.max(1, MAX_RUNNING / byPool.size());
    byPool.values().forEach(longestWaitingFirst -> dealAmong(longestWaitingFirst, share, now));
    return true;
  }

  private static void dealAmong(List<Call> longestWaitingFirst, int share, long now) {
    List<Call> candidates = new ArrayList<>();
    int free = share;
    for (Call call : longestWaitingFirst) {
      if (!call.overstays()) {
        candidates.add(call);
      } else if (!insistIfDue(call, now)) {
        free--;
      }
    }
    for (Call call : candidates) {
      Observation seen = Observation.of(call);
      if (free-- > 0) {
        seen.lastTurn = now;
        call.hold(false);
      } else if (!call.held()) {
        seen.heldAt = now;
        seen.cpuWhenHeld = Observation.UNREAD;
        call.hold(true);
      }
    }
  }

  /** False while a held call is left to finish its turn by itself. */
  private static boolean insistIfDue(Call call, long now) {
    Observation seen = Observation.of(call);
    long cpu = ThreadMeters.cpuNanos(call.thread());
    if (seen.cpuWhenHeld == Observation.UNREAD) {
      seen.cpuWhenHeld = cpu;
    }
    boolean due =
        !call.loaded().alarm.watchesClock
            || cpu - seen.cpuWhenHeld > GRACE_CPU
            || now - seen.heldAt > GRACE_WALL;
    // One that uses no CPU may be waiting for another's static initializer. Ringing for it would
    // only slow that down.
    call.insist(due && cpu != seen.cpuAtLastLook);
    seen.cpuAtLastLook = cpu;
    return due;
  }

  private static boolean competes(Call call, long now) {
    return call.job != null
        && call.stopped() == null
        && call.loaded().hasCheckpoints()
        && now - call.began() > LONG_DECISION
        && (call.held() || call.thread().getState() == Thread.State.RUNNABLE);
  }
}
