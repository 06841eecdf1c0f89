package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs JMH benchmarks in forks that have the launcher's JVM options and the driver's cores. */
final class Jmh {
  private Jmh() {}

  /** Iterations of a second each. */
  static ChainedOptionsBuilder options(Class<?> benchmarks, int warmUp, int seconds) {
    return new OptionsBuilder()
        .include(benchmarks.getName() + "\\.")
        .jvmArgs(
            "-XX:+UseCountedLoopSafepoints",
            "-XX:LoopStripMiningIter=1000",
            "-Dload.home=" + Machine.HOME)
        .forks(1)
        .warmupIterations(warmUp)
        .warmupTime(TimeValue.seconds(1))
        .measurementIterations(seconds)
        .measurementTime(TimeValue.seconds(1))
        .shouldFailOnError(true);
  }

  static Collection<RunResult> run(ChainedOptionsBuilder options, Path folder) throws IOException {
    Path log = Files.createTempFile(folder, "jmh-", ".log");
    try {
      return new Runner(options.output(log.toString()).build()).run();
    } catch (RunnerException e) {
      throw new IOException("A benchmark failed. See " + log, e);
    }
  }

  /** The score of each iteration. */
  static Series scores(RunResult result) {
    return each(result, iteration -> iteration.getPrimaryResult().getScore());
  }

  /** An auxiliary counter of each iteration. */
  static Series counter(RunResult result, String name) {
    return each(result, iteration -> iteration.getSecondaryResults().get(name).getScore());
  }

  private static Series each(RunResult result, ToDoubleFunction<IterationResult> figure) {
    Series series = new Series();
    result.getBenchmarkResults().stream()
        .flatMap(fork -> fork.getIterationResults().stream())
        .mapToDouble(figure)
        .forEach(series::add);
    return series;
  }
}
