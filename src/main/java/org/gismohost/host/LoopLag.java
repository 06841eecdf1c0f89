package org.gismohost.host;

import io.vertx.core.Vertx;
import java.util.concurrent.TimeUnit;

/**
 * Notices when the event loops cannot keep up. A pause for garbage collection or a burst makes a
 * timer late once; only overload makes it late time after time.
 */
final class LoopLag {
  private static final long PROBE_MILLIS = 100;
  private static final long LATE = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long SUSTAINED = TimeUnit.SECONDS.toNanos(2);
  private static final long RECOVERY = TimeUnit.MILLISECONDS.toNanos(1500);

  private volatile long overloadedUntil = System.nanoTime();

  boolean isOverloaded() {
    return overloadedUntil - System.nanoTime() > 0;
  }

  /** Watches the event loop of the calling verticle, until that is undeployed. */
  void watch(Vertx vertx) {
    probe(vertx, System.nanoTime());
  }

  private void probe(Vertx vertx, long lastOnTime) {
    long due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PROBE_MILLIS);
    boolean wasLate = due - lastOnTime > 2 * LATE;
    vertx.setTimer(
        PROBE_MILLIS,
        timer -> {
          long now = System.nanoTime();
          boolean late = now - due > LATE;
          if (late && wasLate && now - lastOnTime > SUSTAINED) {
            overloadedUntil = now + RECOVERY;
          }
          probe(vertx, late ? lastOnTime : now);
        });
  }
}
