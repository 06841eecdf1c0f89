package org.gismohost.load;

import java.nio.file.Path;
import org.gismohost.load.bench.CodecBenchmark;
import org.openjdk.jmh.results.RunResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "codec", description = "JMH: reading a view and writing orders.")
final class CodecRun extends Run {
  @Option(names = "--cells", split = ",", description = "Sizes of terrain.")
  private String[] sizes = {"6500"};

  @Option(names = "--warm-up", description = "Seconds for each benchmark.")
  private int warmUp = 3;

  @Option(names = "--seconds", description = "Of measurement for each benchmark.")
  private int seconds = 3;

  @Override
  void measure(Path folder, Report report) throws Exception {
    var options = Jmh.options(CodecBenchmark.class, warmUp, seconds).param("cells", sizes);
    for (RunResult result : Jmh.run(options, folder)) {
      String cells = result.getParams().getParam("cells");
      report.figure(
          result.getPrimaryResult().getLabel() + (cells == null ? "" : ", " + cells + " cells"),
          Jmh.scores(result).describe("%,.1f") + " microseconds");
    }
  }
}
