package org.gismohost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.util.List;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.testing.Caller;
import org.gismohost.testing.Views;
import org.junit.jupiter.api.Test;

class GismoTest {
  private static final class Quitter implements Strategy {
    @Override
    public List<TankOrder> decide(StateView view) {
      return view.ownTanks().stream().map(TankOrder::hold).toList();
    }

    @Override
    public boolean surrenders(StateView view) {
      return view.impulse() == 3;
    }
  }

  @Test
  void serveHostsAStrategyUntilItIsClosed() {
    Caller agent;
    try (Gismo.Server server = Gismo.serve("127.0.0.1:0", Quitter::new)) {
      agent =
          Caller.of(server.url().toString())
              .withKey(System.getenv().getOrDefault("MCP_OUTBOUND_KEY", "none"));
      assertThat(agent.initialize().play(Views.oneTank("m", 1, 1))).hasSize(1);
      assertThat(agent.at(server.url().resolve("/").toString()).initializeStatus()).isEqualTo(200);
    }
    assertThatThrownBy(agent::initializeStatus).isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void matchPlaysTwoStrategies() {
    Gismo.Result result = Gismo.match(Quitter::new, () -> view -> null, 1);
    assertThat(result.winner()).hasValue(1);
    assertThat(result.reason()).isEqualTo("surrender");
    assertThat(List.of(result.faults(0), result.faults(1), result.impulses()))
        .containsExactly(0, 3, 3);
  }
}
