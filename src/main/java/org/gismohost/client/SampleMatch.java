package org.gismohost.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.gismohost.api.BlockhouseView;
import org.gismohost.api.Heading;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.api.TerrainType;

/**
 * Made-up views of one match. Over 16 impulses a side's tanks take every speed with every heading,
 * once with the enemy in sight and once without.
 */
record SampleMatch(String id, Terrain terrain) {
  static final int IMPULSES = 16;
  static final int FIELD = 256;

  private static final int TANKS = 4;
  private static final int[] BASE = {10, FIELD - 11};
  private static final int[] FRONT = {112, 122};

  /** A few dozen cells of each type. */
  static SampleMatch small() {
    return withCover(0.002);
  }

  /** A match on a full-size field, of which this share is not plain. */
  static SampleMatch withCover(double share) {
    Random random = new Random(1);
    Terrain.Builder terrain = Terrain.builder();
    for (int y = 0; y < FIELD; y++) {
      for (int x = 0; x < FIELD; x++) {
        if (random.nextDouble() < share) {
          // Tanks and blockhouses are near the diagonal, which stays passable.
          int type = Math.abs(x - y) < 16 ? TerrainType.FOREST.wire() : 1 + random.nextInt(3);
          terrain.set(x, y, TerrainType.fromWire(type));
        }
      }
    }
    return new SampleMatch("check-" + UUID.randomUUID(), terrain.build());
  }

  StateView view(int side, int impulse) {
    boolean contact = impulse <= IMPULSES / 2;
    List<BlockhouseView> blockhouses = new ArrayList<>(List.of(blockhouse(side)));
    if (impulse % 4 == 0) {
      blockhouses.add(blockhouse(1 - side));
    }
    List<TankView> enemies = contact ? tanks(1 - side, impulse) : List.of();
    return new StateView(id, impulse, terrain, tanks(side, impulse), enemies, blockhouses);
  }

  private static BlockhouseView blockhouse(int side) {
    return new BlockhouseView(side, BASE[side], BASE[side], side);
  }

  private static List<TankView> tanks(int side, int impulse) {
    List<TankView> tanks = new ArrayList<>();
    int along = FRONT[side] + (side == 0 ? -2 : 2) * (impulse - 1);
    for (int i = 0; i < TANKS; i++) {
      Heading heading = Heading.N.turned(impulse + 2 * i);
      Speed speed = Speed.fromWire(i);
      int id = 10 * side + i + 1;
      tanks.add(
          new TankView(
              id,
              side,
              along + 2 * i,
              along - 2 * i,
              heading,
              speed,
              heading.turned(i),
              4 * i,
              i % 2));
    }
    return tanks;
  }
}
