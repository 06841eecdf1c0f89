package org.gismohost.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread of a {@link WorkerPool}. Its state is guarded by the pool. */
final class Worker {
  private static final long IDLE_LIFE = 10_000_000_000L;

  enum State {
    /** Started or woken, and on its way to the queue. */
    SEARCHING,
    BUSY,
    IDLE,
    /** Stuck in a decision, and no longer one of the pool's threads. */
    ABANDONED,
    ENDED
  }

  State state = State.SEARCHING;
  @Nullable Job job;

  private final WorkerPool pool;
  private final Thread thread;
  private final List<Alarm> visited = new ArrayList<>();
  private volatile boolean started;
  private long idleSince;

  Worker(WorkerPool pool, String name) {
    this.pool = pool;
    this.thread = Watchdog.daemon(name, this::work);
  }

  /** Starts or wakes the thread. Call it outside the pool's lock. */
  void wake() {
    if (started) {
      LockSupport.unpark(thread);
      return;
    }
    started = true;
    try {
      thread.start();
    } catch (OutOfMemoryError noMoreThreads) {
      pool.ended(this);
    }
  }

  void becomeIdle(long now) {
    idleSince = now;
  }

  /**
   * Whether the thread should end. One that ran a revision which has since been unloaded must: its
   * thread locals may hold that revision's objects, and nothing else can clear them.
   */
  boolean shouldEnd(long now) {
    for (int i = 0; i < visited.size(); i++) {
      if (visited.get(i).unloaded()) {
        return true;
      }
    }
    return state == State.IDLE && now - idleSince >= IDLE_LIFE;
  }

  private void work() {
    try {
      while (step()) {
        Thread.interrupted();
      }
    } finally {
      pool.ended(this);
    }
  }

  /** A method of its own, so that no local variable holds the last job while the thread waits. */
  private boolean step() {
    Job next = pool.take(this);
    if (next != null) {
      next.run();
      Alarm alarm = next.call.alarmIfRun();
      if (alarm != null && !visited.contains(alarm)) {
        visited.add(alarm);
      }
      return true;
    }
    if (state == State.ENDED) {
      return false;
    }
    LockSupport.parkNanos(IDLE_LIFE);
    return true;
  }
}
