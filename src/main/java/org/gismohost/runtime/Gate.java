package org.gismohost.runtime;

/** What new decisions wait at while the watchdog makes room on the heap. */
final class Gate {
  /** A relief ends by itself. This is for a watchdog that cannot go on. */
  private static final long LONGEST_WAIT_MILLIS = 1000;

  private static final Object LOCK = new Object();

  private static volatile boolean closed;

  private Gate() {}

  static boolean closed() {
    return closed;
  }

  static void close() {
    closed = true;
  }

  static void open() {
    synchronized (LOCK) {
      closed = false;
      LOCK.notifyAll();
    }
  }

  /** Waits until the gate is open. It allocates nothing, since the heap may be full. */
  static void pass() {
    if (!closed) {
      return;
    }
    long since = System.nanoTime();
    synchronized (LOCK) {
      long left = LONGEST_WAIT_MILLIS;
      try {
        while (closed && left > 0) {
          LOCK.wait(left);
          left = LONGEST_WAIT_MILLIS - (System.nanoTime() - since) / 1_000_000;
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
