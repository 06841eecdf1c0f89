package org.gismohost.runtime;

import java.util.concurrent.CompletableFuture;
import org.gismohost.api.StateView;

/**
 * Asks for decisions outside any match, and waits for them. They run on a thread of their own, so a
 * strategy can neither keep the caller's thread nor leave anything in its thread locals.
 */
public final class Trial implements AutoCloseable {
  private final WorkerPool pool = new WorkerPool("trial", 1, 1);
  private boolean started;

  public Decision decide(Commander commander, StateView view, Budget budget) {
    CompletableFuture<Decision> answer = new CompletableFuture<>();
    Job job = new Job(pool, commander, view, budget, answer::complete);
    pool.submit(job);
    Decision decision = answer.join();
    started = job.call.started();
    return decision;
  }

  /** Whether the strategy that was last asked had got through its constructor and start. */
  boolean started() {
    return started;
  }

  @Override
  public void close() {
    pool.close();
  }
}
