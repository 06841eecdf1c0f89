package org.gismohost.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/**
 * The one thread that watches all decisions. It looks every few milliseconds while there are any,
 * so a decision needs no timer of its own, and it sleeps when there are none.
 */
final class Watchdog {
  static final long TICK = 5_000_000;

  private static final long TURN = 2_000_000;
  private static final long LINGER = 20_000_000;
  private static final long REHEARSE_AFTER = 100_000_000;

  /** A stopped call that has not ended after this long is stuck where there is no checkpoint. */
  private static final long STUCK_AFTER = 1_000_000_000;

  private static final Set<WorkerPool> POOLS = ConcurrentHashMap.newKeySet();
  private static final Thread THREAD = daemon("gismo-watchdog", new Watchdog()::watch);

  private static volatile boolean wanted;
  private static volatile boolean asleep;

  static {
    THREAD.start();
  }

  private final HeapWatch heap = new HeapWatch();
  private final ThreadWatch threads = new ThreadWatch();
  private final List<Call> calls = new ArrayList<>();
  private long lastLook = System.nanoTime();
  private long lastBusy = lastLook;
  private boolean rehearsed;

  private Watchdog() {}

  /** Says that there is something to watch. While the watchdog is awake this is nearly free. */
  static void alert() {
    if (!wanted) {
      wanted = true;
    }
    if (asleep) {
      LockSupport.unpark(THREAD);
    }
  }

  static void lookNow() {
    LockSupport.unpark(THREAD);
  }

  static void add(WorkerPool pool) {
    POOLS.add(pool);
  }

  static void remove(WorkerPool pool) {
    POOLS.remove(pool);
  }

  /** Makes a thread that inherits nothing which could pin a strategy's classes. */
  static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Watchdog.class.getClassLoader());
    return thread;
  }

  private void watch() {
    while (true) {
      long pause = TICK;
      boolean watchesThreads = true;
      try {
        pause = look();
        watchesThreads = lastLook - lastBusy >= LINGER && ThreadWatch.isNeeded();
      } catch (OutOfMemoryError e) {
        heap.exhausted();
      } catch (RuntimeException | Error e) {
        LoggerFactory.getLogger(Watchdog.class).error("The watchdog failed a round", e);
      } finally {
        calls.clear();
      }
      Thread.interrupted();
      if (lastLook - lastBusy < LINGER) {
        LockSupport.parkNanos(pause);
      } else {
        // An alert writes wanted and then reads asleep, so one of us sees the other.
        asleep = true;
        if (!wanted) {
          LockSupport.parkNanos(watchesThreads ? ThreadWatch.INTERVAL : Long.MAX_VALUE);
        }
        asleep = false;
        lastBusy = System.nanoTime();
      }
    }
  }

  /** Does one round, and says how long to wait before the next. */
  private long look() {
    boolean busy = wanted;
    wanted = false;
    long now = System.nanoTime();
    long sinceLast = Math.min(now - lastLook, 2 * TICK);
    lastLook = now;
    Runner.collectCalls(calls);
    calls.removeIf(call -> Observation.of(call).abandoned);
    long pause = TICK;
    for (Call call : calls) {
      pause = Math.min(pause, enforce(call, now, sinceLast));
    }
    for (WorkerPool pool : POOLS) {
      long next = pool.tend(now);
      busy |= next != Long.MAX_VALUE;
      pause = Math.min(pause, next);
    }
    // No turns are dealt during a relief, which holds calls for reasons of its own.
    boolean relieving = heap.look(calls, now);
    if (!relieving && Turns.deal(calls, now)) {
      pause = Math.min(pause, TURN);
    }
    busy |= Strays.look(now) || relieving;
    if (busy || !calls.isEmpty()) {
      lastBusy = now;
    }
    threads.look(now);
    Alarm.disarmQuiet(now);
    // A step of a relief outlasts the pause, and the threads that it has stopped need time to end.
    return relieving ? Math.min(pause, TURN) : pause - (System.nanoTime() - now);
  }

  /** Holds a call to its budget, and says how soon it needs another look. */
  private long enforce(Call call, long now, long sinceLast) {
    CallClock clock = call.clock;
    Job job = call.job;
    if (call.stopped() == null) {
      long age = now - call.began();
      if (age > sinceLast && !call.held() && call.thread().getState() != Thread.State.RUNNABLE) {
        clock.addSleep(sinceLast);
      }
      if (!rehearsed && age > REHEARSE_AFTER) {
        rehearse(call);
      }
      Fault closure = job == null ? null : job.pool.closure();
      if (closure == null && !clock.spent(call.thread(), now)) {
        return clock.enforced ? clock.stopAt - now : TICK;
      }
      call.stop(closure == null ? call.overrun() : closure);
      if (call.stopped() == null) {
        // It has just ended by itself.
        return TICK;
      }
    }
    return followUp(call, now);
  }

  /** Sees to it that a stopped call is answered in time, and abandons it if it does not end. */
  private long followUp(Call call, long now) {
    Job job = call.job;
    Observation seen = Observation.of(call);
    if (!seen.seenStopped || call.held()) {
      seen.seenStopped = true;
      seen.seenStoppedAt = now;
    }
    call.interrupt();
    boolean stuck = now - seen.seenStoppedAt > STUCK_AFTER;
    if (job != null && !job.answered()) {
      if (now - call.clock.answerAt < 0 && !stuck && !call.held()) {
        return call.clock.answerAt - now;
      }
      job.answerWithoutStrategy();
    }
    if (stuck) {
      seen.abandoned = true;
      // It may hold a lock in the strategy's static fields for good.
      call.commander.revision.retire(call.loaded());
      if (job != null) {
        job.pool.abandon(job);
      }
    }
    return TICK;
  }

  /** Words an overrun once ahead of need. Linking that code at the deadline would make it late. */
  private void rehearse(Call call) {
    rehearsed = true;
    Faults.located(call.overrun(), new Throwable().getStackTrace());
    // Likewise for the heap: a hoarder would fill it while these classes load.
    Heap.old();
    Heap.collections();
  }
}
