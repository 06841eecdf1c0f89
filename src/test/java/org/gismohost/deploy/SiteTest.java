package org.gismohost.deploy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a site of its own, in a folder whose name is as awkward as people's are. */
abstract class SiteTest {
  Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder.resolve("my agents #1"));
  }

  @AfterEach
  void closeSite() {
    site.close();
  }

  static void eventually(Callable<Boolean> condition) {
    Awaitility.await()
        .atMost(Duration.ofSeconds(30))
        .pollInterval(Duration.ofMillis(30))
        .until(condition);
  }
}
