package org.gismohost.gym;

import java.util.function.Function;
import java.util.function.Supplier;
import org.gismohost.mcp.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * An episode that a server keeps between requests. A game may block, so it is opened on first use,
 * and used and closed only on worker threads, one at a time.
 */
class LiveEpisode {
  private final Supplier<Sitting> opener;
  private @Nullable Sitting sitting;
  private boolean closed;
  private volatile boolean done;

  LiveEpisode(Supplier<Sitting> opener) {
    this.opener = opener;
  }

  /** Runs something on the episode, which is already reset. */
  final synchronized <T> T use(Function<Sitting, T> work) {
    if (closed) {
      throw new Refusal(404, "The session has ended. Open a new one");
    }
    Sitting open = sitting != null ? sitting : start();
    T result = work.apply(open);
    done = open.real().observe().done();
    return result;
  }

  /** Never blocks. */
  final boolean isDone() {
    return done;
  }

  final synchronized void close() {
    closed = true;
    if (sitting != null) {
      sitting.close();
      sitting = null;
    }
  }

  private Sitting start() {
    Sitting opened = opener.get();
    try {
      opened.environment().reset();
    } catch (RuntimeException e) {
      opened.close();
      throw e;
    }
    sitting = opened;
    return opened;
  }
}
