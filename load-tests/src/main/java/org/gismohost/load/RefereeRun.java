package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Path;
import org.gismohost.load.bench.RefereeBenchmark;
import org.openjdk.jmh.results.RunResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "referee",
    description = "JMH: impulses a second of local matches, on 1 and 2 cores.")
final class RefereeRun extends Run {
  private static final double SPEED_UP_BAR = 1.7;

  @Option(names = "--warm-up", description = "Seconds for each fork.")
  private int warmUp = 12;

  @Option(names = "--seconds", description = "Of measurement for each fork.")
  private int seconds = 6;

  @Override
  void measure(Path folder, Report report) throws Exception {
    judge("heuristic v random", 50_000, folder, report);
    judge("veteran v heuristic", 5_000, folder, report);
  }

  private void judge(String players, int bar, Path folder, Report report)
      throws IOException, InterruptedException {
    progress("Measuring %s", players);
    Series one = impulses(players, 1, folder);
    String measure = players + ": impulses a second on one core";
    report.bar(measure, one.describe("%,.0f"), "at least %,d".formatted(bar), one.median() >= bar);
    if (Machine.ALL_CORES.size() > 1) {
      Series two = impulses(players, 2, folder);
      double ratio = two.median() / one.median();
      report.figure(players + ": on two cores", two.describe("%,.0f"));
      report.bar(
          players + ": two cores over one",
          "%.2f".formatted(ratio),
          "at least " + SPEED_UP_BAR,
          ratio >= SPEED_UP_BAR);
    }
  }

  private Series impulses(String players, int cores, Path folder)
      throws IOException, InterruptedException {
    Machine.pinSelf(Machine.ALL_CORES.subList(0, cores));
    var options =
        Jmh.options(RefereeBenchmark.class, warmUp, seconds)
            .param("players", players)
            .threads(cores);
    RunResult result = Jmh.run(options, folder).iterator().next();
    Series rates = new Series();
    result.getBenchmarkResults().stream()
        .flatMap(fork -> fork.getIterationResults().stream())
        .forEach(
            iteration -> rates.add(iteration.getSecondaryResults().get("impulses").getScore()));
    return rates;
  }
}
