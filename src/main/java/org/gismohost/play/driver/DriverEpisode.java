package org.gismohost.play.driver;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import org.gismohost.play.Environment;
import org.gismohost.play.Transcript;
import org.gismohost.play.Turn;
import org.gismohost.play.driver.DriverException.Kind;

/**
 * An episode that a driver has played.
 *
 * <pre>{@code
 * DriverEpisode episode = DriverEpisode.builder(environment, driver).systemPrompt(rules).run();
 * }</pre>
 */
public record DriverEpisode(Turn finalTurn, Transcript<?> transcript, List<Decision> decisions) {

  public DriverEpisode {
    decisions = List.copyOf(decisions);
  }

  /** Prepares an episode. The caller still owns and closes the environment. */
  public static Builder builder(Environment environment, Driver driver) {
    return new Builder(
        requireNonNull(environment, "environment"), requireNonNull(driver, "driver"));
  }

  /** The options of an episode. */
  public static final class Builder {
    private final Environment environment;
    private final Driver driver;
    private String systemPrompt = "";
    private List<String> guidance = List.of();
    private Cancellation signal = new Cancellation();
    private BiConsumer<Decision, Turn> onDecision = (decision, turn) -> {};

    private Builder(Environment environment, Driver driver) {
      this.environment = environment;
      this.driver = driver;
    }

    /** Sets {@link DriverContext#systemPrompt} for every step, usually to the briefing. */
    public Builder systemPrompt(String systemPrompt) {
      this.systemPrompt = requireNonNull(systemPrompt);
      return this;
    }

    /** Sets {@link DriverContext#guidance} for every step. */
    public Builder guidance(List<String> guidance) {
      this.guidance = List.copyOf(guidance);
      return this;
    }

    /** Lets another thread end the run, which then throws a {@link DriverException}. */
    public Builder signal(Cancellation signal) {
      this.signal = requireNonNull(signal);
      return this;
    }

    /** Hears each decision, with the turn that it answers, before it is played. */
    public Builder onDecision(BiConsumer<Decision, Turn> onDecision) {
      this.onDecision = requireNonNull(onDecision);
      return this;
    }

    /**
     * Resets the driver, then the environment, and plays to the end on the calling thread. Any
     * error ends the run. Interrupting the thread cancels it.
     */
    public DriverEpisode run() {
      driver.reset();
      Turn turn = environment.reset();
      List<Decision> decisions = new ArrayList<>();
      while (!turn.done()) {
        if (signal.isCancelled() || Thread.currentThread().isInterrupted()) {
          throw cancelled();
        }
        DriverContext.Builder context = DriverContext.builder(turn).signal(signal);
        Decision decision =
            await(driver.act(context.systemPrompt(systemPrompt).guidance(guidance).build()));
        decisions.add(decision);
        onDecision.accept(decision, turn);
        turn = environment.step(decision.action());
      }
      return new DriverEpisode(turn, environment.transcript(), decisions);
    }

    private static Decision await(CompletableFuture<Decision> decision) {
      try {
        return decision.get();
      } catch (InterruptedException e) {
        decision.cancel(true);
        Thread.currentThread().interrupt();
        throw cancelled();
      } catch (CancellationException e) {
        throw cancelled();
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause
            ? cause
            : new IllegalStateException("The driver failed", e.getCause());
      }
    }

    private static DriverException cancelled() {
      return new DriverException(Kind.CANCELLED, "The episode was cancelled");
    }
  }
}
