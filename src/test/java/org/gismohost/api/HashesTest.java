package org.gismohost.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A strategy that walks a hash map must play the same after a restart, and in later releases. */
class HashesTest {
  @Test
  void tanksOrdersAndCellsHashTheSameInEveryJvm() {
    TankView tank = new TankView(1, 0, 5, 6, Heading.E, Speed.HALTED, Heading.S, 12, 1);

    assertThat(tank.hashCode()).isEqualTo(-1687760903);
    assertThat(TankOrder.hold(tank).hashCode()).isEqualTo(2018160963);
    assertThat(new Terrain.Cell(1, 2).hashCode()).isEqualTo(0x9E3779B3);
  }
}
