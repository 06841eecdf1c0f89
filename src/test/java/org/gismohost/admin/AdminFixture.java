package org.gismohost.admin;

import java.nio.file.Path;
import org.gismohost.cli.TestHost;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One host that all the tests of a class share, and a client that has its admin token. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AdminFixture {
  private final String config;

  Path folder;
  TestHost host;
  Admin admin;

  AdminFixture(String config) {
    this.config = config;
  }

  @BeforeAll
  void startHost(@TempDir Path temporary) {
    folder = temporary;
    host = TestHost.start(folder, config);
    admin = Admin.of(host);
  }

  @AfterAll
  void stopHost() {
    host.close();
  }
}
