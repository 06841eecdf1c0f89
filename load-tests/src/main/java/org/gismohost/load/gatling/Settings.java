package org.gismohost.load.gatling;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run tells its simulation: system properties under {@code load.}, and secrets in variables.
 */
final class Settings {
  private Settings() {}

  static String text(String name) {
    String value = System.getProperty("load." + name);
    if (value == null) {
      throw new IllegalStateException("load." + name + " is not set. Start with load-tests/run.");
    }
    return value;
  }

  static int number(String name) {
    return Integer.parseInt(text(name));
  }

  static Duration millis(String name) {
    return Duration.ofMillis(number(name));
  }

  static boolean flag(String name) {
    return Boolean.parseBoolean(text(name));
  }

  static List<String> list(String name) {
    return List.of(text(name).split(" "));
  }

  static @Nullable String agentKey() {
    return System.getenv("LOAD_AGENT_KEY");
  }

  static String adminToken() {
    return System.getenv().getOrDefault("LOAD_ADMIN_TOKEN", "");
  }
}
