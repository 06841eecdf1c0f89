package org.gismohost.load.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.gismohost.api.StateView;
import org.gismohost.config.StrategySpec;
import org.gismohost.load.driver.Maps;
import org.gismohost.load.driver.Script;
import org.gismohost.runtime.Budget;
import org.gismohost.runtime.Commander;
import org.gismohost.runtime.Decision;
import org.gismohost.runtime.Fault;
import org.gismohost.runtime.Revision;
import org.gismohost.runtime.Revisions;
import org.gismohost.wire.ViewJson;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * One decision of {@link Searcher}, as the compiler left it and as the host loads it. Run it with
 * {@code load-tests/run checkpoints}.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@State(Scope.Thread)
public class CheckpointBenchmark {
  private static final Budget AMPLE = Budget.cpu(Duration.ofMinutes(1));

  /** The states that a strategy's code can be in. */
  public enum Checkpoints {
    NONE,
    UNARMED,
    ARMED
  }

  @Param({"paths", "lookahead", "influence"})
  public String search;

  @Param public Checkpoints checkpoints;

  private Revision revision;
  private Commander commander;
  private StateView view;

  @Setup
  public void load() throws IOException {
    Map<String, String> params = Map.of("search", search);
    // The host builds from this class file's source, so both run the same code.
    String source = "src/main/java/" + Searcher.class.getName().replace('.', '/') + ".java";
    Path home = Path.of(System.getProperty("load.home"));
    revision =
        checkpoints == Checkpoints.NONE
            ? Revision.of(Searcher::new, params, false)
            : Revisions.inMemory().build(new StrategySpec(source, home, null, params, false));
    commander = revision.newCommander("benchmark");
    String json = Script.viewText("search", 0, Script.IMPULSES, Maps.of(1, Maps.USUAL));
    view = ViewJson.read(new ObjectMapper().readTree(json));
  }

  /** Stopping a decision arms its revision's checkpoints for longer than an iteration. */
  @Setup(Level.Iteration)
  public void arm() {
    if (checkpoints == Checkpoints.ARMED) {
      StateView empty = new StateView("spin", 1, view.terrain(), List.of(), List.of(), List.of());
      try (Commander spinner = revision.newCommander("spinner")) {
        Fault fault = spinner.decide(empty, Budget.cpu(Duration.ofMillis(50))).fault();
        if (fault == null || fault.kind() != Fault.Kind.OVERRUN) {
          throw new IllegalStateException("Expected an overrun, but got " + fault);
        }
      }
    }
  }

  @Benchmark
  public Decision decide() {
    Decision decision = commander.decide(view, AMPLE);
    if (decision.fault() != null) {
      throw new IllegalStateException("The search failed: " + decision.fault());
    }
    return decision;
  }
}
