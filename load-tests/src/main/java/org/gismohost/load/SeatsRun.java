package org.gismohost.load;

import java.nio.file.Path;
import org.gismohost.load.driver.Hall;
import org.gismohost.load.driver.Maps;
import org.gismohost.load.driver.Outcomes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "seats", description = "Whether many live seats, two to a map, fit in 512 MiB.")
final class SeatsRun extends Run {
  @Option(names = "--seats", description = "Live seats.")
  private int seats = 10_000;

  @Option(names = "--versions", description = "Each has its own copy of a light strategy.")
  private int versions = 100;

  @Override
  void measure(Path folder, Report report) throws Exception {
    HostSetup setup = new HostSetup(folder).patrols(versions).java(HostSetup.SMALL_HEAP);
    try (Server host = setup.start()) {
      long idle = host.liveHeapBytes();
      Hall hall = new Hall(host.port(), seats, versions, Maps.USUAL);
      report.noFailures("initialize", hall.open());
      progress("Seating %,d", seats);
      Outcomes first = hall.play();
      report.none("Seats shed", first.shed());
      report.noFailures("First impulse", first);
      report.noMisses("Second impulse", hall.play());
      Server.awaitRecorder();
      long full = host.liveHeapBytes();
      report.noFailures("Orders for the views that are held", hall.askOrders());
      report.figure("Live heap with no seat", Report.mebibytes(idle));
      report.figure("Live heap with %,d seats".formatted(seats), Report.mebibytes(full));
      report.figure(
          "Of that, counted against limits.seatBytes",
          Report.mebibytes(setup.metric("gismo_seat_bytes")));
      report.figure("Recordings dropped", (long) setup.metric("gismo_recordings_dropped_total"));
      report.figure("Peak resident memory", Report.mebibytes(host.peakResidentBytes()));
      report.none("OutOfMemoryErrors", host.outOfMemoryErrors());
    }
  }
}
