package org.gismohost.load;

import java.nio.file.Files;
import java.nio.file.Path;
import org.gismohost.load.driver.Seat;
import org.gismohost.load.driver.Stamped;
import org.gismohost.load.gatling.RedeploySimulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "redeploy",
    description = "Gatling: matches under redeploys, while a version spins.")
final class RedeployRun extends Run {
  private static final String SPINNER =
      """
      import java.util.List;
      import org.gismohost.api.*;

      public class Spinner implements Strategy {
        public List<TankOrder> decide(StateView view) {
          while (!view.matchId().equals("warm-up")) {}
          return List.of();
        }
      }
      """;

  @Mixin private MatchOptions load;

  @Option(names = "--every", description = "Seconds from one deploy to the next.")
  private int every = 3;

  @Override
  void measure(Path folder, Report report) throws Exception {
    Path spinner = Files.writeString(folder.resolve("Spinner.java"), SPINNER);
    HostSetup setup = new HostSetup(folder).version("spinner", spinner);
    try (Server host = setup.start()) {
      for (int number = 1; number <= load.versions; number++) {
        Stamped.deploy(setup.adminPort(), HostSetup.ADMIN_TOKEN, "v" + number, 0);
      }
      load.against(load.urls(host), RedeploySimulation.class)
          .set("spinner", host.url("spinner"))
          .set("redeploy", 1000 * every)
          .agentKey(Seat.KEY)
          .admin(setup)
          .run(folder, report);
    }
  }
}
