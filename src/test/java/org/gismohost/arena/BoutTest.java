package org.gismohost.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.gismohost.api.Strategy;
import org.gismohost.strategies.BuiltIns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoutTest {
  /** The same player, with no patience to wait out. */
  private record Hurried(Player player, String name, String revision, String fingerprint)
      implements Player {
    @Override
    public Optional<Duration> patience() {
      return Optional.of(Duration.ofMillis(500));
    }

    @Override
    public Seat sit() {
      return player.sit();
    }
  }

  @Test
  void aStrategyThatCannotBeStoppedForfeitsUntilItLetsGo(@TempDir Path dir) {
    CompletableFuture<Void> release = new CompletableFuture<>();
    Strategy deaf =
        view -> {
          if (view.impulse() == 5) {
            release.join();
          }
          return List.of();
        };
    Player stuck = new Hurried(StrategyPlayer.of("deaf", () -> deaf), "deaf", "r", "deaf");
    Player random = StrategyPlayer.of("random", BuiltIns.named("random").orElseThrow());
    LocalMatch match = new LocalMatch(RulesFile.parse(Skirmish.RULES, "rules"), 1);

    MatchResult result = match.play(random, stuck, dir.resolve("a.jsonl"));
    assertThat(result).extracting("winner", "reason", "impulses").containsExactly(0, "forfeit", 7);
    assertThat(result.players().get(1).firstFault()).startsWith("impulse 5, stuck");
    assertThat(Verification.of(dir.resolve("a.jsonl")).valid()).isTrue();
    assertThat(match.play(random, stuck, null).impulses()).isEqualTo(3);

    release.complete(null);
    await().until(() -> match.play(random, stuck, null).players().get(1).faults() == 0);
  }
}
