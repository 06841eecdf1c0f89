package org.gismohost.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;

/** What new decisions wait at while the watchdog makes room on the heap. */
final class Gate {
  private final long longestWait;
  private volatile boolean closed;

  Gate(Duration longestWait) {
    this.longestWait = longestWait.toNanos();
  }

  boolean closed() {
    return closed;
  }

  void close() {
    closed = true;
  }

  synchronized void open() {
    closed = false;
    notifyAll();
  }

  /**
   * Waits until the gate is open or a decision's time is up, and says whether it was closed. It
   * allocates nothing, since the heap may be full.
   */
  boolean pass(CallClock clock) {
    if (!closed) {
      return false;
    }
    long now = System.nanoTime();
    long until = now + (clock.enforced ? Math.min(longestWait, clock.stopAt - now) : longestWait);
    synchronized (this) {
      try {
        while (closed && until - now > 0) {
          NANOSECONDS.timedWait(this, until - now);
          now = System.nanoTime();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    return true;
  }
}
