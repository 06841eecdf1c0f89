package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** One named run. It gets an empty folder under target/ for its servers' files and its figures. */
abstract class Run implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--no-bars", description = "Judge correctness alone, and no time or size.")
  private boolean noBars;

  abstract void measure(Path folder, Report report) throws Exception;

  @Override
  public final Integer call() throws Exception {
    Path folder = Machine.HOME.resolve("target/runs").resolve(spec.name());
    delete(folder);
    Files.createDirectories(folder);
    Machine.pinSelf(Machine.DRIVER_CORE);
    Report report = new Report(!noBars);
    try {
      measure(folder, report);
    } catch (IOException e) {
      report.check("The run finished", e.getMessage(), "yes", false);
    }
    String command = String.join(" ", spec.commandLine().getParseResult().originalArgs());
    System.out.print(report.save(folder, "load-tests/run " + command));
    System.err.println("Raw figures and logs: " + folder);
    return report.allMet() ? 0 : 1;
  }

  static void progress(String format, Object... values) {
    System.err.println(format.formatted(values));
  }

  static void pause(double seconds) throws InterruptedException {
    Thread.sleep((long) Math.max(0, 1000 * seconds));
  }

  private static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
