package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Path;
import org.gismohost.load.driver.Hall;
import org.gismohost.load.driver.Maps;
import org.gismohost.load.driver.Sprint;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "scaling",
    description = "Memory and time at ten times the versions, seats or cells.")
final class ScalingRun extends Run {
  private static final int FACTOR = 10;

  /** So large that no limit hides the growth. */
  private static final String HEAP = "-Xmx4g";

  private record Cost(double startSeconds, double playSeconds, long heapBytes) {}

  @Option(names = "--versions", description = "Of the smaller host.")
  private int versions = 10;

  @Option(names = "--seats", description = "Of the smaller host, two to a map.")
  private int seats = 200;

  @Option(names = "--impulses", description = "For each seat.")
  private int impulses = 10;

  @Option(names = "--warm-up", description = "Seconds for each host.")
  private double warmUp = 6;

  @Override
  void measure(Path folder, Report report) throws Exception {
    Cost base = cost(folder.resolve("base"), versions, seats, Maps.USUAL, report);
    Cost more = cost(folder.resolve("versions"), FACTOR * versions, seats, Maps.USUAL, report);
    compare("versions", base, more, report);
    more = cost(folder.resolve("seats"), versions, FACTOR * seats, Maps.USUAL, report);
    compare("seats", base, more, report);
    more = cost(folder.resolve("cells"), versions, seats, FACTOR * Maps.USUAL, report);
    compare("cells", base, more, report);
  }

  private Cost cost(Path folder, int versionCount, int seatCount, int cells, Report report)
      throws IOException, InterruptedException {
    String shape = "%d versions, %,d seats, %,d cells".formatted(versionCount, seatCount, cells);
    progress(shape);
    try (Server host = new HostSetup(folder).patrols(versionCount).java(HEAP).start()) {
      double start = host.cpuSeconds();
      Sprint.on(host.port(), Maps.USUAL).play(warmUp);
      Hall hall = new Hall(host.port(), seatCount, versionCount, cells);
      double before = host.settledCpuSeconds();
      int wrong = hall.open().failures();
      for (int impulse = 0; impulse < impulses; impulse++) {
        wrong += seatCount - hall.play().impulses();
      }
      Server.awaitRecorder();
      Cost cost = new Cost(start, host.cpuSeconds() - before, host.liveHeapBytes());
      report.check(
          shape,
          "%s of live heap; %.1f s of CPU to start and %.1f s to play; %d failed"
              .formatted(Report.mebibytes(cost.heapBytes), start, cost.playSeconds, wrong),
          "none failed",
          wrong == 0);
      return cost;
    }
  }

  private static void compare(String what, Cost base, Cost more, Report report) {
    double heap = (double) more.heapBytes / base.heapBytes;
    double start = more.startSeconds / base.startSeconds;
    double play = more.playSeconds / base.playSeconds;
    report.bar(
        "Ten times the " + what,
        "%.1f times the heap, %.1f the start, %.1f the play".formatted(heap, start, play),
        "each at most " + FACTOR,
        Math.max(heap, Math.max(start, play)) <= FACTOR);
  }
}
