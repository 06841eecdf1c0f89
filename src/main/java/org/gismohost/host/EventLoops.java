package org.gismohost.host;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;

/** How Vert.x is set up for a host. */
public final class EventLoops {
  /** They only read a retired revision or a dashboard file, and Vert.x never ends one. */
  private static final int SHARED_WORKERS = 4;

  private EventLoops() {}

  public static int count() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** One loop a core, on epoll where there is one, and no use of the disk. */
  public static VertxOptions options() {
    return new VertxOptions()
        .setEventLoopPoolSize(count())
        .setPreferNativeTransport(true)
        .setFileSystemOptions(
            new FileSystemOptions()
                .setClassPathResolvingEnabled(false)
                .setFileCachingEnabled(false));
  }

  public static Vertx start() {
    return Vertx.vertx(options().setWorkerPoolSize(SHARED_WORKERS));
  }
}
