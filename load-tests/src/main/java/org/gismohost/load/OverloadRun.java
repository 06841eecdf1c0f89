package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.gismohost.load.driver.Connection;
import org.gismohost.load.driver.Crowd;
import org.gismohost.load.driver.Lanes;
import org.gismohost.load.driver.Maps;
import org.gismohost.load.driver.Outcomes;
import org.gismohost.load.driver.Script;
import org.gismohost.load.driver.Seat;
import org.gismohost.load.driver.Sprint;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * The flood is of full maps, more of them than the host can keep. That is the most memory for each
 * request, and the only load of which a driver on one core can offer several times too much.
 */
@Command(name = "overload", description = "Too many seats, and bursts of full maps, in 512 MiB.")
final class OverloadRun extends Run {
  private static final int MAPS = 100;
  private static final int BYSTANDERS = 20;
  private static final int RECOVERY_SECONDS = 30;

  @Option(names = "--factor", description = "The load offered, over what the host can serve.")
  private double factor = 5;

  @Option(
      names = "--seconds",
      description = "The length of the flood. Seats arrive in its first half.")
  private int seconds = 20;

  @Option(names = "--burst", description = "Full-map bodies at once.")
  private int burst = 300;

  @Option(names = "--warm-up", description = "Seconds.")
  private double warmUp = 16;

  @Override
  void measure(Path folder, Report report) throws Exception {
    try (Server host = new HostSetup(folder).heuristics(1).java(HostSetup.SMALL_HEAP).start()) {
      List<byte[]> maps = Maps.several(MAPS, Maps.FULL);
      Sprint.on(host.port(), Maps.USUAL).play(warmUp / 2);
      double capacity = capacity(host, maps);
      report.figure("Full-map impulses that a core serves a second", "%.0f".formatted(capacity));
      int seats = 2 * (int) Math.ceil(factor * capacity / 2);
      flood(host, seats, maps, report);
      report.noFailures("A burst from new seats", burst(host, maps, false, report));
      Outcomes live = burst(host, maps, true, report);
      report.noFailures("A burst from live seats", live);
      report.figure("Peak resident memory", Report.mebibytes(host.peakResidentBytes()));
      report.none("OutOfMemoryErrors", host.outOfMemoryErrors());
    }
  }

  /** Impulses for each second of CPU, from a few connections that never pause. */
  private double capacity(Server host, List<byte[]> maps) throws IOException, InterruptedException {
    Crowd.Plan plan =
        new Crowd.Plan(2 * MAPS, 1, (pair, round) -> maps.get(pair), 0.01, 1, Script.IMPULSES);
    Crowd crowd = new Crowd(host.port(), plan, 2);
    pause(warmUp / 2);
    crowd.take();
    double before = host.cpuSeconds();
    pause(warmUp / 4);
    double rate = crowd.take().impulses() / (host.cpuSeconds() - before);
    crowd.stop();
    return rate;
  }

  private void flood(Server host, int seats, List<byte[]> maps, Report report)
      throws IOException, InterruptedException {
    progress("Offering %d full-map impulses a second", seats);
    Crowd bystanders =
        new Crowd(host.port(), new Crowd.Plan(BYSTANDERS, 1, Maps::ofMatch, 1, 1, Script.IMPULSES));
    pause(3);
    int arrival = Math.max(1, seconds / 2);
    Crowd.Plan plan =
        new Crowd.Plan(
            seats, 1, (pair, round) -> maps.get(pair % MAPS), 1, arrival, Script.IMPULSES);
    Crowd flood = new Crowd(host.port(), plan, seats);
    pause(seconds);
    Outcomes flooded = flood.stop();
    double recovery = secondsToRecover(host);
    Outcomes beside = bystanders.stop();

    report.figure("Flood: seats at one impulse a second", seats);
    report.figure("Flood: impulses served a second", flooded.impulses() / seconds);
    report.figure("Flood: late impulses", flooded.late());
    report.bar("Flood: new seats shed", flooded.shed(), "some", flooded.shed() > 0);
    report.noFailures("Flood, live seats and initialize", flooded);
    report.figure(
        "Flood: slowest initialize", "%,.0f ms".formatted(flooded.slowestOpeningMillis()));
    report.figure("Seats from before the flood: an impulse", Report.times(beside));
    report.noMisses("Seats from before the flood", beside);
    report.figure("After the flood, a new seat plays in", "%.1f s".formatted(recovery));
  }

  private Outcomes burst(Server host, List<byte[]> maps, boolean live, Report report)
      throws IOException, InterruptedException {
    String who = live ? "live seats" : "new seats";
    progress("Sending %d full maps at once from %s", burst, who);
    byte[] small = Maps.of(0, Maps.SMALL);
    Outcomes outcomes = new Outcomes();
    CountDownLatch ready = new CountDownLatch(burst);
    Lanes.Task task =
        (lane, connection) -> {
          Seat seat = new Seat("v1", "burst-" + lane, 0);
          try {
            seat.open(connection);
            if (live) {
              seat.play(connection, small);
            }
          } finally {
            ready.countDown();
          }
          ready.await();
          long start = System.nanoTime();
          try {
            seat.play(connection, maps.get(lane % MAPS));
            outcomes.played(System.nanoTime() - start, seat.takeSlowestNanos());
          } catch (IOException e) {
            outcomes.failed(e);
          }
          seat.close(connection);
        };
    Lanes.start(burst, host.port(), task).join();
    report.figure(
        "A burst from " + who,
        "%d served (%d late, the slowest in %.1f s), %d shed"
            .formatted(
                outcomes.impulses(), outcomes.late(), outcomes.millis(1) / 1e3, outcomes.shed()));
    double recovery = secondsToRecover(host);
    report.figure("After it, a new seat plays in", "%.1f s".formatted(recovery));
    return outcomes;
  }

  private static double secondsToRecover(Server host) throws IOException, InterruptedException {
    double start = host.secondsSinceLaunch();
    byte[] map = Maps.of(0, Maps.USUAL);
    try (Connection connection = new Connection(host.port())) {
      while (host.secondsSinceLaunch() - start < RECOVERY_SECONDS) {
        Seat seat = new Seat("v1", "recovery", 0).open(connection);
        try {
          seat.play(connection, map);
          return host.secondsSinceLaunch() - start;
        } catch (Seat.ShedException e) {
          pause(0.1);
        } finally {
          seat.close(connection);
        }
      }
    }
    throw new IOException("The host still sheds new seats after " + RECOVERY_SECONDS + " s");
  }
}
