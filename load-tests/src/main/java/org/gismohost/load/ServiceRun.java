package org.gismohost.load;

import java.nio.file.Path;
import org.gismohost.load.gatling.ServiceSimulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "service",
    description = "Gatling: matches on the host's referee, followed at once.")
final class ServiceRun extends Run {
  @Option(names = "--matches", description = "Started at once.")
  private int matches = 50;

  @Override
  void measure(Path folder, Report report) throws Exception {
    HostSetup setup =
        new HostSetup(folder)
            .version("heuristic", "heuristic")
            .version("random", "random")
            .version("veteran", Machine.EXAMPLES.resolve("veteran"));
    try (Server host = setup.start()) {
      new Gatling(ServiceSimulation.class)
          .set("matches", matches)
          .set("players", "heuristic random veteran")
          .admin(setup)
          .run(folder, report);
      report.none("OutOfMemoryErrors", host.outOfMemoryErrors());
    }
  }
}
