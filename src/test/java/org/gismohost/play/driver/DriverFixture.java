package org.gismohost.play.driver;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.gismohost.play.Race;
import org.junit.jupiter.api.AfterEach;

/** Drivers that talk to a mock provider and note their waits. */
abstract class DriverFixture {
  static final String KEY = "sk-test/0123456789abcdef";
  static final MockProvider.Answer ADVANCE = MockProvider.says("{\"action\":{\"id\":\"advance\"}}");

  final MockProvider mock = new MockProvider();
  final ProviderRegistry providers = ProviderRegistry.builtIn();
  final List<Long> waits = new CopyOnWriteArrayList<>();

  @AfterEach
  void closeMock() {
    mock.close();
  }

  DriverOptions.Builder options() {
    return DriverOptions.withKey(KEY)
        .baseUrl(mock.url() + "/")
        .sleeper((Duration time) -> waits.add(time.toMillis()));
  }

  Driver driver(String provider) {
    return providers.createDriver(provider, options().build());
  }

  static DriverContext.Builder context() {
    return DriverContext.builder(Race.environment().reset());
  }

  static CompletableFuture<Decision> act(Driver driver) {
    return driver.act(context().build());
  }

  static DriverException failure(CompletableFuture<Decision> decision) {
    return (DriverException) catchThrowable(decision::join).getCause();
  }
}
