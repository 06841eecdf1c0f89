package org.gismohost.config;

import java.time.Duration;

/**
 * One named agent.
 *
 * @param name its URL path, without slashes at the ends
 * @param budget the time for a decision, counted from the arrival of the request
 */
public record VersionConfig(String name, StrategySpec strategy, Duration budget, KeySource keys) {
  public static final Duration DEFAULT_BUDGET = Duration.ofMillis(1500);

  public VersionConfig {
    VersionName.check(name);
  }

  /** A version with the default budget and key. */
  public static VersionConfig of(String name, StrategySpec strategy) {
    return new VersionConfig(name, strategy, DEFAULT_BUDGET, KeySource.DEFAULT);
  }
}
