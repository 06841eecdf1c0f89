package org.gismohost.deploy;

import java.util.UUID;
import org.gismohost.testing.Marked;

/** Keeps a strategy in its warm-up until a test lets it go. They meet in a system property. */
final class Latch implements AutoCloseable {

  private final String property = "latch." + UUID.randomUUID();

  String source(int mark) {
    return Marked.source(
        mark,
        "",
        """
        System.getProperties().putIfAbsent("%1$s", "waiting");
        while (System.getProperty("%1$s").equals("waiting")) {
          java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
        }
        """
            .formatted(property));
  }

  void awaitArrival() {
    SiteTest.eventually(() -> System.getProperty(property) != null);
  }

  void open() {
    System.setProperty(property, "open");
  }

  @Override
  public void close() {
    open();
  }
}
