package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.gismohost.load.driver.Maps;
import org.gismohost.load.driver.Sprint;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Both nodes share the server's core, and the CPU time is that of both. */
@Command(name = "forward", description = "A forwarded impulse beside a local one, on two nodes.")
final class ForwardRun extends Run {
  private record Way(String name, Sprint sprint, Series cpuMicros, Series waitMicros) {
    Way(String name, Sprint sprint) {
      this(name, sprint, new Series(), new Series());
    }
  }

  @Option(names = "--cells", description = "The size of the terrain.")
  private int cells = Maps.USUAL;

  @Option(names = "--rounds", description = "How often each way is measured.")
  private int rounds = 5;

  @Option(names = "--seconds", description = "The length of one measurement.")
  private double seconds = 1;

  @Option(names = "--warm-up", description = "Seconds.")
  private double warmUp = 96;

  @Override
  void measure(Path folder, Report report) throws Exception {
    List<Integer> ports = List.of(Machine.freePort(), Machine.freePort());
    try (Server owner = node(folder.resolve("owner"), ports.get(0), ports).start();
        Server other = node(folder.resolve("other"), ports.get(1), ports).start()) {
      Way local = new Way("Local", Sprint.on(owner.port(), cells));
      Way forwarded = new Way("Forwarded", Sprint.forwarded(owner.port(), other.port(), cells));
      progress("Warming up for %.0f s", warmUp);
      // Two JITs on one core would take minutes.
      other.moveTo(Machine.DRIVER_CORE);
      for (int spell = 0; spell < 8; spell++) {
        local.sprint.play(warmUp / 32);
        forwarded.sprint.play(warmUp * 3 / 32);
      }
      other.moveTo(Machine.SERVER_CORE);
      Server.awaitRecorder();
      for (int round = 0; round < rounds; round++) {
        time(local, owner, other);
        time(forwarded, owner, other);
      }
      for (Way way : List.of(local, forwarded)) {
        report.figure(way.name + ": CPU, microseconds", way.cpuMicros.describe("%,.0f"));
        report.figure(
            way.name + ": one seat's wait, microseconds", way.waitMicros.describe("%,.0f"));
      }
      report.figure(
          "Forwarded over local: CPU", forwarded.cpuMicros.over(local.cpuMicros).describe("%.2f"));
      // Else the other node has taken the seats over, and these were no forwarded impulses.
      report.none("Recordings made by the node that forwards", recordings(folder.resolve("other")));
    }
  }

  private void time(Way way, Server owner, Server other) throws IOException, InterruptedException {
    long start = System.nanoTime();
    long alone = way.sprint.play(seconds / 4, 1);
    way.waitMicros.add((System.nanoTime() - start) / 1e3 / alone);
    double before = owner.cpuSeconds() + other.cpuSeconds();
    long impulses = way.sprint.play(seconds);
    Server.awaitRecorder();
    way.cpuMicros.add(1e6 * (owner.cpuSeconds() + other.cpuSeconds() - before) / impulses);
  }

  private static HostSetup node(Path folder, int port, List<Integer> ports) throws IOException {
    return new HostSetup(folder).heuristics(1).cluster(port, ports);
  }

  private static int recordings(Path node) {
    String[] files = node.resolve(".gismo/recordings").toFile().list();
    return files == null ? 0 : files.length;
  }
}
