package org.gismohost.deploy;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads that build and warm up revisions. At most one job waits for each version. */
final class Builders implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Builders.class);

  /** Not a count of cores: a strategy that spins or sleeps keeps its thread for seconds. */
  private static final int THREADS = 8;

  private final Map<String, Runnable> waiting = new ConcurrentHashMap<>();
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          10,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Builders::newThread,
          new ThreadPoolExecutor.DiscardPolicy());

  Builders() {
    threads.allowCoreThreadTimeOut(true);
  }

  /** The job takes the place of one that still waits for the same version. */
  void submit(String version, Runnable job) {
    if (waiting.put(version, job) == null) {
      threads.execute(() -> run(version));
    }
  }

  /** Drops the jobs that wait. */
  @Override
  public void close() {
    threads.shutdown();
    waiting.clear();
  }

  private void run(String version) {
    Runnable job = waiting.remove(version);
    try {
      if (job != null) {
        job.run();
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.error("{} cannot be loaded", version, e);
    }
  }

  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(task, "gismo-builder");
    thread.setDaemon(true);
    return thread;
  }
}
