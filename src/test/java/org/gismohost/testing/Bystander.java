package org.gismohost.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A match on a {@link Marked} version that must get its own orders in every impulse. */
public final class Bystander implements AutoCloseable {
  private static final long PACE_NANOS = 20_000_000;

  private final CompletableFuture<Void> match;
  private volatile boolean over;

  public Bystander(Caller agent, int mark) {
    Caller session = agent.initialize();
    play(session, mark, 1);
    match =
        CompletableFuture.runAsync(
            () -> {
              int impulse = 1;
              do {
                LockSupport.parkNanos(PACE_NANOS);
                play(session, mark, ++impulse);
              } while (!over);
              session.end();
            },
            task -> new Thread(task).start());
  }

  private static void play(Caller session, int mark, int impulse) {
    var orders = session.play(Views.oneTank("bystander", impulse, 1));
    assertThat(Marked.mark(orders)).as("the mark in impulse %d", impulse).isEqualTo(mark);
    assertThat(Marked.decisions(orders)).as("what it remembers").isEqualTo(impulse);
  }

  /** Ends the match, and throws if it missed anything. */
  @Override
  public void close() {
    over = true;
    match.join();
  }
}
