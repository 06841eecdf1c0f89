package org.gismohost.load;

import java.nio.file.Path;
import org.gismohost.load.driver.Crowd;
import org.gismohost.load.driver.Maps;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "footprint", description = "Resident memory on one core, with data: none.")
final class FootprintRun extends Run {
  private static final long BAR_BYTES = 400 << 20;

  // Quick, short matches, so that the heap and the kept terrain reach their full size soon.
  private static final double PERIOD_SECONDS = 0.25;
  private static final int IMPULSES = 20;

  @Option(names = "--versions", description = "Each has its own copy of a light strategy.")
  private int versions = 40;

  @Option(names = "--matches", description = "Live matches. The host plays both sides.")
  private int matches = 50;

  @Option(names = "--memory", description = "What the JVM is told that the machine has.")
  private String memory = "512m";

  @Option(names = "--seconds", description = "How long they play.")
  private int seconds = 40;

  @Override
  void measure(Path folder, Report report) throws Exception {
    HostSetup setup = new HostSetup(folder).patrols(versions).java("-XX:MaxRAM=" + memory);
    try (Server host = setup.prebuild().start()) {
      report.figure("Resident memory before a match", Report.mebibytes(host.peakResidentBytes()));
      Crowd.Plan plan =
          new Crowd.Plan(2 * matches, versions, Maps::ofMatch, PERIOD_SECONDS, IMPULSES, IMPULSES);
      Crowd crowd = new Crowd(host.port(), plan);
      pause(seconds);
      report.noMisses("Matches", crowd.stop());
      long peak = host.peakResidentBytes();
      String bar = "under " + Report.mebibytes(BAR_BYTES);
      report.bar("Peak resident memory", Report.mebibytes(peak), bar, peak < BAR_BYTES);
      report.none("OutOfMemoryErrors", host.outOfMemoryErrors());
    }
  }
}
