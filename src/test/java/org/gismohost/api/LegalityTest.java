package org.gismohost.api;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.gismohost.testing.Views;
import org.junit.jupiter.api.Test;

class LegalityTest {
  private static final TankView NORTHBOUND = Views.tank(1, 10, 10, Heading.N, Speed.AHEAD_HALF);

  @Test
  void aTurnTakesTheShorterWayAndClockwiseToTheOpposite() {
    assertThat(Heading.NE.turnDistance(Heading.W)).isEqualTo(3);
    assertThat(Heading.NE.stepToward(Heading.W, 2)).isEqualTo(Heading.NW);
    assertThat(Heading.N.stepToward(Heading.S, 1)).isEqualTo(Heading.NE);
    assertThat(Heading.S.stepToward(Heading.N, 2)).isEqualTo(Heading.W);
    assertThat(Heading.N.stepToward(Heading.NE, 2)).isEqualTo(Heading.NE);
  }

  @Property(seed = "1")
  void theHeadingTowardAVectorIsTheNearestCompassPoint(
      @ForAll @IntRange(min = -300, max = 300) int dx,
      @ForAll @IntRange(min = -300, max = 300) int dy) {
    int nearest = Math.floorMod(Math.round(Math.atan2(dx, -dy) / (Math.PI / 4)), 8);
    Heading expected = dx == 0 && dy == 0 ? Heading.SW : Heading.fromWire(nearest);
    assertThat(Heading.SW.toward(dx, dy)).isEqualTo(expected);
  }

  @Property(seed = "1")
  void anOrderIsLegalWithinOneStepOrTwoTurnsWhenHalted(
      @ForAll Speed from, @ForAll Speed to, @ForAll Heading heading) {
    TankView tank = Views.tank(1, 0, 0, Heading.N, from);
    TankOrder order = new TankOrder(1, to, heading, true, Heading.N, false, 0, 0);
    int turn = Math.min(heading.wire(), 8 - heading.wire());
    boolean legal = Math.abs(from.wire() - to.wire()) <= 1 && turn <= (to == Speed.HALTED ? 2 : 1);

    assertThat(order.isLegalFor(tank)).isEqualTo(legal);
    assertThat(order.whyIllegalFor(tank).isEmpty()).isEqualTo(legal);
    assertThat(order.steppedFor(tank).equals(order)).isEqualTo(legal);
    assertThat(order.steppedFor(tank).isLegalFor(tank)).isTrue();
  }

  @Test
  void theBuilderTakesGoalsInAnyOrder() {
    TankOrder expected = new TankOrder(1, Speed.HALTED, Heading.E, false, Heading.W, true, 20, 10);
    assertThat(
            TankOrder.builder(NORTHBOUND)
                .turnToward(Heading.S)
                .aim(Heading.W)
                .fireAt(20, 10)
                .speedToward(Speed.BACK_HALF)
                .build())
        .isEqualTo(expected);
    assertThat(
            TankOrder.builder(NORTHBOUND)
                .speedToward(Speed.BACK_HALF)
                .fireAt(20, 10)
                .aim(Heading.W)
                .turnToward(Heading.S)
                .build())
        .isEqualTo(expected);
    assertThat(TankOrder.builder(NORTHBOUND).build()).isEqualTo(TankOrder.hold(NORTHBOUND));
  }

  @Test
  void theTurretFollowsTheHullAndThenTurnsTwoSteps() {
    TankOrder.Builder turning = TankOrder.builder(NORTHBOUND).turnToward(Heading.E);
    assertThat(turning.build().turretAfter(NORTHBOUND)).isEqualTo(Heading.NE);
    assertThat(turning.aim(Heading.S).build().turretAfter(NORTHBOUND)).isEqualTo(Heading.SE);
  }
}
