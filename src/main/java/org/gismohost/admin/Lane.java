package org.gismohost.admin;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Threads with a bounded queue, for blocking work. They are not Vert.x's own, because a verticle
 * that is deployed from one of those becomes a child of the caller.
 */
final class Lane implements AutoCloseable {
  private static final int CLOSING_SECONDS = 5;

  private final String work;
  private final ThreadPoolExecutor threads;

  Lane(String work, int size, int queue) {
    this.work = work;
    this.threads =
        new ThreadPoolExecutor(
            size, size, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(queue), this::newThread);
    threads.allowCoreThreadTimeOut(true);
  }

  /** Call it on an event loop, which then gets the outcome. A full queue is a {@link Refusal}. */
  <T> Future<T> run(Callable<T> task) {
    var caller = Vertx.currentContext();
    Promise<T> outcome = Promise.promise();
    try {
      execute(
          () -> {
            Future<T> done = attempt(task);
            caller.runOnContext(onLoop -> outcome.handle(done));
          });
    } catch (RejectedExecutionException e) {
      outcome.fail(
          threads.isShutdown()
              ? new Refusal(503, "The host is stopping. Try again once it is back.")
              : new Refusal(429, "Too many " + work + "s are waiting. Try again in a moment."));
    }
    return outcome.future();
  }

  void execute(Runnable task) {
    threads.execute(task);
  }

  /** Drops the work that waits, and gives that which has begun a few seconds. */
  @Override
  public void close() {
    threads.shutdown();
    threads.getQueue().clear();
    try {
      threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static <T> Future<T> attempt(Callable<T> task) {
    try {
      return Future.succeededFuture(task.call());
    } catch (Exception | Error e) {
      // Whatever went wrong, the request needs its answer.
      return Future.failedFuture(e);
    }
  }

  private Thread newThread(Runnable task) {
    Thread thread = new Thread(task, "gismo-admin-" + work);
    thread.setDaemon(true);
    return thread;
  }
}
