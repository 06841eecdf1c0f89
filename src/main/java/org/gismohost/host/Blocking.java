package org.gismohost.host;

import io.vertx.core.Future;
import java.util.concurrent.CompletionException;

/** Waits for Vert.x from a thread that is not its own. */
public final class Blocking {
  private Blocking() {}

  /** The future's result. An unchecked failure is thrown as it is. */
  public static <T> T await(Future<T> future) {
    try {
      return future.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
