package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.gismohost.load.bench.CheckpointBenchmark;
import org.gismohost.load.bench.CheckpointBenchmark.Checkpoints;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "checkpoints", description = "JMH: what checkpoints cost a strategy that searches.")
final class CheckpointsRun extends Run {
  private static final double BAR = 1.15;

  @Option(names = "--searches", split = ",", description = "Any of paths, lookahead, influence.")
  private List<String> searches = List.of("paths", "lookahead", "influence");

  @Option(names = "--rounds", description = "Forks for each search and state, taken in turn.")
  private int rounds = 3;

  @Option(names = "--warm-up", description = "Seconds for each fork.")
  private int warmUp = 2;

  @Option(names = "--seconds", description = "Of measurement for each fork.")
  private int seconds = 1;

  @Override
  void measure(Path folder, Report report) throws Exception {
    for (String search : searches) {
      progress("Measuring %s", search);
      Map<Checkpoints, Series> micros = new EnumMap<>(Checkpoints.class);
      for (int round = 0; round < rounds; round++) {
        for (Checkpoints state : Checkpoints.values()) {
          micros.computeIfAbsent(state, any -> new Series()).add(time(search, state, folder));
        }
      }
      Series plain = micros.get(Checkpoints.NONE);
      report.figure(search + ": with no checkpoints, microseconds", plain.describe("%,.0f"));
      Series normal = micros.get(Checkpoints.UNARMED).over(plain);
      Series armed = micros.get(Checkpoints.ARMED).over(plain);
      String bar = "at most " + BAR;
      report.bar(
          search + ": unarmed over none", normal.describe("%.2f"), bar, normal.median() <= BAR);
      report.figure(search + ": armed over none", armed.describe("%.2f"));
    }
  }

  private double time(String search, Checkpoints state, Path folder) throws IOException {
    var options =
        Jmh.options(CheckpointBenchmark.class, warmUp, seconds)
            .param("search", search)
            .param("checkpoints", state.name());
    return Jmh.scores(Jmh.run(options, folder).iterator().next()).median();
  }
}
