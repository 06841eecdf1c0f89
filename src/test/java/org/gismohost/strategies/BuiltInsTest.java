package org.gismohost.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.gismohost.api.Heading;
import org.gismohost.api.MatchContext;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.testing.Views;
import org.junit.jupiter.api.Test;

class BuiltInsTest {
  private static final TankView EASTBOUND = Views.tank(1, 0, 0, Heading.E, Speed.AHEAD_HALF);

  @Property(seed = "1", tries = 300)
  void eachGivesOneLegalOrderForEachTankInOrder(@ForAll long seed) {
    Random random = new Random(seed);
    StateView view = Views.random(random, "m", 1, Views.terrain(random, random.nextInt(40)));
    for (String name : BuiltIns.NAMES) {
      List<TankOrder> orders = started(name, seed).decide(view);
      assertThat(orders).hasSameSizeAs(view.ownTanks());
      for (int i = 0; i < orders.size(); i++) {
        assertThat(orders.get(i).tankId()).isEqualTo(view.ownTanks().get(i).id());
        assertThat(orders.get(i).whyIllegalFor(view.ownTanks().get(i))).isEmpty();
      }
    }
  }

  @Test
  void randomRepeatsBySeedAndFiresAboutHalfTheTime() {
    assertThat(randomOrders(7)).isEqualTo(randomOrders(7)).isNotEqualTo(randomOrders(8));
    assertThat(randomOrders(7).stream().filter(TankOrder::fire))
        .hasSizeBetween(160, 240)
        .allMatch(
            shot ->
                !shot.turretHold() && shot.turretHeading() == Heading.E && shot.targetX() == 30);
  }

  @Test
  void heuristicCountsTheBoundsAsWithin() {
    assertThat(heuristicOrder(enemyAt(5, 20, 0)).speed()).isEqualTo(Speed.HALTED);
    assertThat(heuristicOrder(enemyAt(5, 21, 0)).speed()).isEqualTo(Speed.AHEAD_HALF);
    assertThat(heuristicOrder(enemyAt(5, 100, 0)).fire()).isTrue();
    assertThat(heuristicOrder(enemyAt(5, 100, 1)).fire()).isFalse();
  }

  @Test
  void heuristicTakesTheLowestIdOfEquallyNearEnemies() {
    assertThat(heuristicOrder(enemyAt(9, 30, 0), enemyAt(4, 0, 30)).targetY()).isEqualTo(30);
  }

  private static TankOrder heuristicOrder(TankView... enemies) {
    return started("heuristic", 0).decide(facing(enemies)).get(0);
  }

  private static List<TankOrder> randomOrders(long seed) {
    Strategy strategy = started("random", seed);
    return IntStream.range(0, 400)
        .mapToObj(i -> strategy.decide(facing(enemyAt(5, 30, 0))).get(0))
        .toList();
  }

  private static TankView enemyAt(int id, int x, int y) {
    return new TankView(id, 1, x, y, Heading.N, Speed.HALTED, Heading.N, 1, 0);
  }

  private static StateView facing(TankView... enemies) {
    return new StateView("m", 1, Terrain.empty(), List.of(EASTBOUND), List.of(enemies), List.of());
  }

  private static Strategy started(String name, long seed) {
    Strategy strategy = BuiltIns.named(name).orElseThrow().get();
    strategy.start(MatchContext.builder().seed(seed).build());
    return strategy;
  }
}
