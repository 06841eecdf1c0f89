package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.gismohost.load.driver.Seat;
import org.gismohost.load.gatling.MatchesSimulation;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "matches",
    description = "Gatling: whole matches, against a new host or your agent.")
final class MatchesRun extends Run {
  @Mixin private MatchOptions load;

  @Option(names = "--url", description = "An agent of your own, in place of a new host.")
  private @Nullable String url;

  @Option(names = "--key-env", paramLabel = "VAR", description = "Holds that agent's bearer key.")
  private @Nullable String keyVariable;

  @Override
  void measure(Path folder, Report report) throws Exception {
    if (url != null) {
      Gatling gatling = load.against(List.of(url), MatchesSimulation.class).set("ownHost", false);
      if (keyVariable != null) {
        gatling.agentKey(key(keyVariable));
      }
      gatling.run(folder, report);
      return;
    }
    try (Server host = new HostSetup(folder).patrols(load.versions).start()) {
      load.against(load.urls(host), MatchesSimulation.class)
          .set("ownHost", true)
          .agentKey(Seat.KEY)
          .run(folder, report);
    }
  }

  private static String key(String variable) throws IOException {
    String key = System.getenv(variable);
    if (key == null || key.isEmpty()) {
      throw new IOException(variable + " is not set. Put the agent's key in it");
    }
    return key;
  }
}
