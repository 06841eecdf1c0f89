package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Path;
import org.gismohost.load.driver.Connection;
import org.gismohost.load.driver.Crowd;
import org.gismohost.load.driver.Maps;
import org.gismohost.load.driver.Outcomes;
import org.gismohost.load.driver.Seat;
import org.gismohost.load.driver.Stamped;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * The first quarter is for caches to fill. Level means that the last quarter is like the second.
 */
@Command(name = "soak", description = "Whether anything grows under match churn and redeploys.")
final class SoakRun extends Run {
  private static final int VERSIONS = 5;
  private static final double PERIOD_SECONDS = 0.5;
  private static final int IMPULSES = 40;
  private static final double REDEPLOY_SECONDS = 3;
  private static final double TOLERANCE = 0.05;

  private final Series heap = new Series();
  private final Series threads = new Series();
  private final Series classes = new Series();
  private final Series files = new Series();
  private int deploys;

  @Option(names = "--seconds", description = "The length of the soak.")
  private int seconds = 20 * 60;

  @Option(names = "--seats", description = "Live seats. Each match has a new map.")
  private int seats = 200;

  @Option(names = "--samples", description = "How often the host is weighed; at least 4.")
  private int samples = 40;

  @Override
  void measure(Path folder, Report report) throws Exception {
    HostSetup setup = new HostSetup(folder).version("idle", "hold").java(HostSetup.SMALL_HEAP);
    try (Server host = setup.start()) {
      while (deploys < VERSIONS) {
        redeploy(setup, host);
      }
      Crowd.Plan plan =
          new Crowd.Plan(seats, VERSIONS, Maps::ofMatch, PERIOD_SECONDS, IMPULSES, IMPULSES);
      Crowd crowd = new Crowd(host.port(), plan);
      report.raw("seconds", "deploys", "heapBytes", "threads", "classes", "openFiles");
      double start = host.secondsSinceLaunch();
      int count = Math.max(4, samples);
      for (int sample = 1; sample <= count; sample++) {
        while (host.secondsSinceLaunch() - start < (double) seconds * sample / count) {
          double began = host.secondsSinceLaunch();
          redeploy(setup, host);
          pause(began + REDEPLOY_SECONDS - host.secondsSinceLaunch());
        }
        weigh(host, report);
      }
      Outcomes outcomes = crowd.stop();
      report.figure("Deploys", deploys);
      report.figure("An impulse", Report.times(outcomes));
      report.noMisses("Matches", outcomes);
      judge("Live heap, MiB", heap, "%.1f", report);
      judge("Threads", threads, "%.0f", report);
      judge("Loaded classes", classes, "%,.0f", report);
      judge("Open files", files, "%.0f", report);
      report.none("OutOfMemoryErrors", host.outOfMemoryErrors());
    }
  }

  private void redeploy(HostSetup setup, Server host) throws IOException {
    String version = "v" + (1 + deploys++ % VERSIONS);
    Stamped.deploy(setup.adminPort(), HostSetup.ADMIN_TOKEN, version, deploys);
    try (Connection connection = new Connection(host.port())) {
      Seat seat = new Seat(version, "deploy-" + deploys, 0).open(connection);
      seat.play(connection, Maps.of(0, Maps.SMALL));
      seat.close(connection);
      if (seat.stamp() != deploys) {
        throw new IOException("After deploy " + deploys + ", revision " + seat.stamp() + " played");
      }
    }
  }

  private void weigh(Server host, Report report) throws IOException, InterruptedException {
    long heapBytes = host.liveHeapBytes();
    long threadCount = host.threads();
    long classCount = host.loadedClasses();
    long fileCount = host.openFiles();
    heap.add(heapBytes / (double) (1 << 20));
    threads.add(threadCount);
    classes.add(classCount);
    files.add(fileCount);
    long now = (long) host.secondsSinceLaunch();
    report.raw(now, deploys, heapBytes, threadCount, classCount, fileCount);
    progress(
        "%d s: %s, %d threads, %d classes, %d files",
        now, Report.mebibytes(heapBytes), threadCount, classCount, fileCount);
  }

  /** A count that swings, as that of threads does, is level while it stays in its early range. */
  private static void judge(String what, Series series, String format, Report report) {
    Series early = series.window(0.25, 0.5);
    Series late = series.window(0.75, 1);
    report.bar(
        what + ", second and last quarter",
        early.describe(format) + ", then " + late.describe(format),
        "level",
        late.median() <= Math.max(early.max(), early.median() * (1 + TOLERANCE)));
  }
}
