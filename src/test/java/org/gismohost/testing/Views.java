package org.gismohost.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.gismohost.api.BlockhouseView;
import org.gismohost.api.Heading;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.api.TerrainType;
import org.gismohost.wire.ViewJson;

/** Views for tests. */
public final class Views {
  private Views() {}

  public static TankView tank(int id, int x, int y, Heading heading, Speed speed) {
    return new TankView(id, 0, x, y, heading, speed, heading, 12, 0);
  }

  /** One halted tank that faces north, on a map with a little forest. */
  public static StateView oneTank(String matchId, int impulse, int tankId) {
    Terrain terrain = Terrain.builder().set(3, 4, TerrainType.FOREST).build();
    TankView tank = tank(tankId, 10, 10, Heading.N, Speed.HALTED);
    return new StateView(matchId, impulse, terrain, List.of(tank), List.of(), List.of());
  }

  /** Exactly this many cells, on a field of 256 x 256. */
  public static Terrain terrain(Random random, int cells) {
    Terrain.Builder terrain = Terrain.builder();
    random
        .ints(0, 1 << 16)
        .distinct()
        .limit(cells)
        .forEach(
            cell ->
                terrain.set(cell & 255, cell >> 8, TerrainType.fromWire(1 + random.nextInt(3))));
    return terrain.build();
  }

  public static StateView random(Random random, String matchId, int impulse, Terrain terrain) {
    return new StateView(
        matchId,
        impulse,
        terrain,
        tanks(random, 0, random.nextInt(5)),
        tanks(random, 1, random.nextInt(4)),
        List.of(new BlockhouseView(0, 10, 10, random.nextInt(5))));
  }

  public static String json(StateView view) {
    return new String(ViewJson.write(view), UTF_8);
  }

  private static List<TankView> tanks(Random random, int side, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            index ->
                new TankView(
                    side * 10 + index,
                    side,
                    random.nextInt(256),
                    random.nextInt(256),
                    Heading.fromWire(random.nextInt(8)),
                    Speed.fromWire(random.nextInt(4)),
                    Heading.fromWire(random.nextInt(8)),
                    random.nextInt(3),
                    random.nextInt(2)))
        .toList();
  }
}
