package org.gismohost.testing;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives every {@code await()} time enough for a busy machine. JUnit finds it as a service.
 *
 * <p>It stays below the host's timeouts of 30 s. Otherwise one of those could bring about what a
 * test waits for, and hide that nothing else did.
 */
public final class Patience implements BeforeAllCallback {
  @Override
  public void beforeAll(ExtensionContext tests) {
    Awaitility.setDefaultTimeout(Duration.ofSeconds(25));
  }
}
