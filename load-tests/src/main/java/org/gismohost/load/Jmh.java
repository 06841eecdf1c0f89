package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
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
    Series scores = new Series();
    result.getBenchmarkResults().stream()
        .flatMap(fork -> fork.getIterationResults().stream())
        .forEach(iteration -> scores.add(iteration.getPrimaryResult().getScore()));
    return scores;
  }
}
