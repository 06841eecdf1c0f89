package org.gismohost.load;

import java.nio.file.Path;
import java.util.List;
import org.gismohost.load.bench.CheckpointBenchmark;
import org.openjdk.jmh.results.RunResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "checkpoints", description = "JMH: what checkpoints cost a strategy that searches.")
final class CheckpointsRun extends Run {
  private static final double BAR = 1.15;

  @Option(names = "--searches", split = ",", description = "Any of paths, lookahead, influence.")
  private List<String> searches = List.of("paths", "lookahead", "influence");

  @Option(names = "--forks", description = "JVMs for each search.")
  private int forks = 3;

  @Option(names = "--warm-up", description = "Seconds for each fork.")
  private int warmUp = 3;

  @Option(names = "--seconds", description = "Of measurement for each fork.")
  private int seconds = 2;

  @Override
  void measure(Path folder, Report report) throws Exception {
    for (String search : searches) {
      progress("Measuring %s", search);
      var options = Jmh.options(CheckpointBenchmark.class, warmUp, seconds).forks(forks);
      RunResult result = Jmh.run(options.param("search", search), folder).iterator().next();
      Series plain = Jmh.counter(result, "plainNanos");
      Series nanos = plain.over(Jmh.counter(result, "turns"));
      Series unarmed = Jmh.counter(result, "unarmedNanos").over(plain);
      Series armed = Jmh.counter(result, "armedNanos").over(plain);
      report.figure(search + ": with no checkpoints", "%.2f ms".formatted(nanos.median() / 1e6));
      boolean met = unarmed.median() <= BAR;
      report.bar(search + ": unarmed over none", unarmed.describe("%.2f"), "at most " + BAR, met);
      report.figure(search + ": armed over none", armed.describe("%.2f"));
    }
  }
}
