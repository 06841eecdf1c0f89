package org.gismohost.runtime;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.gismohost.api.StateView;
import org.slf4j.LoggerFactory;

/** A call in a pool, with the promise to answer it exactly once. */
final class Job {
  private static final long STACK_READ_INTERVAL = 100_000_000;

  /** Made ahead, since a full heap may have no room to describe a fault in. */
  private static final Decision NO_MEMORY =
      Decision.failed(Fault.of(Fault.Kind.MEMORY, "the host had no memory left"), 0);

  /** Only the watchdog uses this. */
  private static long lastStackRead = System.nanoTime() - STACK_READ_INTERVAL;

  final WorkerPool pool;
  final Call call;

  private final Consumer<Decision> callback;
  private final AtomicBoolean answered = new AtomicBoolean();

  Job(
      WorkerPool pool,
      Commander commander,
      StateView view,
      Budget budget,
      Consumer<Decision> callback) {
    this.pool = pool;
    this.callback = callback;
    this.call = new Call(commander, view, budget, this);
  }

  boolean answered() {
    return answered.get();
  }

  boolean expired(long now) {
    return call.clock.enforced && now - call.clock.stopAt >= 0;
  }

  /** Runs the strategy on the calling worker, and answers unless the watchdog already has. */
  void run() {
    Decision decision;
    try {
      decision = expired(System.nanoTime()) ? Decision.failed(waitedTooLong(), 0) : call.run();
    } catch (OutOfMemoryError e) {
      decision = NO_MEMORY;
    } catch (RuntimeException | Error e) {
      decision = Decision.failed(Faults.thrown("the host", e), 0);
    }
    answerRunning(decision);
    if (decision.nanos() > Turns.LONG_DECISION) {
      // Another decision may be waiting for this one's turn.
      Watchdog.lookNow();
    }
  }

  /** Answers for a strategy that was told to stop and has not. */
  void answerWithoutStrategy() {
    // Reading another thread's stack pauses the JVM, so a crowd of overruns gets only one.
    if (System.nanoTime() - lastStackRead >= STACK_READ_INTERVAL) {
      call.locate(call.thread().getStackTrace());
      lastStackRead = System.nanoTime();
    }
    answerRunning(call.failure(requireNonNull(call.stopped())));
  }

  /** Answers a job that no worker has taken. */
  void refuse(Fault fault) {
    answered.set(true);
    deliver(Decision.failed(fault, 0));
  }

  Fault waitedTooLong() {
    String message = "no thread was free within " + call.clock.describe();
    return Fault.of(Fault.Kind.OVERRUN, message);
  }

  private void answerRunning(Decision decision) {
    if (answered.compareAndSet(false, true)) {
      try {
        deliver(decision);
      } finally {
        // After the callback, so that one commander's answers come in the order of its questions.
        pool.answered(call.commander, decision.nanos());
      }
    }
  }

  private void deliver(Decision decision) {
    try {
      callback.accept(decision);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Job.class).error("The receiver of a decision failed", e);
    }
  }
}
