package org.gismohost.load;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.gismohost.load.driver.Crowd;
import org.gismohost.load.driver.Maps;
import org.gismohost.load.driver.Outcomes;
import org.gismohost.load.driver.Script;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "latency", description = "Reply times of seats at one impulse a second each.")
final class LatencyRun extends Run {
  private static final int VERSIONS = 10;
  private static final int BAR_MILLIS = 100;

  @Option(names = "--seats", description = "Live seats, two to a map.")
  private int seats = 1000;

  @Option(names = "--heap", description = "The host's -Xmx.")
  private String heap = "1g";

  @Option(names = "--warm-up", description = "Seconds. Seats arrive during the first two thirds.")
  private int warmUp = 36;

  @Option(names = "--seconds", description = "The length of the measurement.")
  private int seconds = 24;

  @Option(names = "--profile", description = "Record the host with JFR, which adds to its cost.")
  private boolean profile;

  @Override
  void measure(Path folder, Report report) throws Exception {
    List<byte[]> maps = Maps.several((seats + 1) / 2, Maps.USUAL);
    HostSetup setup = new HostSetup(folder).heuristics(VERSIONS).java("-Xmx" + heap);
    try (Server host = setup.java(profile ? Profile.JAVA_OPTIONS : "").start()) {
      int arrivals = Math.max(1, warmUp * 2 / 3);
      Crowd.Atlas atlas = (pair, round) -> maps.get(pair);
      Crowd crowd =
          new Crowd(
              host.port(), new Crowd.Plan(seats, VERSIONS, atlas, 1, arrivals, Script.IMPULSES));
      pause(warmUp);
      Instant since = Instant.now();
      Outcomes cold = crowd.take();
      double before = host.cpuSeconds();
      pause(seconds);
      Outcomes warm = crowd.take();
      double cpu = host.cpuSeconds() - before;
      if (profile) {
        Profile.save(host, since, folder);
      }
      report.noFailures("Leaving", crowd.stop());

      report.figure("Arriving at a cold host: an impulse", Report.times(cold));
      report.noMisses("Arriving at a cold host", cold);
      boolean met = warm.millis(0.99) < BAR_MILLIS;
      report.bar("Warm: an impulse", Report.times(warm), "p99 under " + BAR_MILLIS + " ms", met);
      report.noMisses("Warm", warm);
      report.figure("Warm: share of the core", "%.0f%%".formatted(100 * cpu / seconds));
      report.figure("Recordings dropped", (long) setup.metric("gismo_recordings_dropped_total"));
      report.none("OutOfMemoryErrors", host.outOfMemoryErrors());
    }
  }
}
