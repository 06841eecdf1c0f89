package org.gismohost.arena;

import java.util.concurrent.ThreadFactory;

/** Makes threads that do not keep the JVM alive, since a strategy may never give one back. */
record DaemonThreads(String name) implements ThreadFactory {
  @Override
  public Thread newThread(Runnable task) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }
}
