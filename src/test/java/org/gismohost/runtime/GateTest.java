package org.gismohost.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class GateTest {
  private final Gate gate = new Gate(Duration.ofDays(1));

  @Test
  void aDecisionWaitsOnlyUntilItsTimeIsUp() {
    CallClock clock = new CallClock(Budget.until(System.nanoTime() + 50_000_000));
    assertThat(gate.pass(clock)).isFalse();
    gate.close();

    var waited = CompletableFuture.supplyAsync(() -> gate.pass(clock));

    await().until(waited::isDone);
    assertThat(waited).isCompletedWithValue(true);
    assertThat(System.nanoTime() - clock.stopAt).isNotNegative();
  }

  @Test
  void openingLetsAWaitingDecisionGoOn() {
    gate.close();
    Thread decision = new Thread(() -> gate.pass(new CallClock(Budget.none())));
    decision.start();
    await().until(() -> decision.getState() == Thread.State.TIMED_WAITING);

    gate.open();

    await().until(() -> !decision.isAlive());
  }
}
