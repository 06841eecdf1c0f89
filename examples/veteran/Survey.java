package veteran;

import org.gismohost.api.Terrain;
import org.gismohost.api.TerrainType;

/** The terrain of an area, copied to an array, because one plan looks at each cell many times. */
final class Survey implements Sight.Ground {
  private static final TerrainType[] TYPES = TerrainType.values();

  private final Terrain terrain;
  private final Area area;
  private final byte[] types;

  Survey(Terrain terrain, Area area) {
    this.terrain = terrain;
    this.area = area;
    types = new byte[area.places()];
    for (int y = area.top(); y <= area.bottom(); y++) {
      for (int x = area.left(); x <= area.right(); x++) {
        types[area.indexOf(x, y)] = (byte) terrain.at(x, y).ordinal();
      }
    }
  }

  @Override
  public TerrainType at(int x, int y) {
    return area.contains(x, y) ? TYPES[types[area.indexOf(x, y)]] : terrain.at(x, y);
  }
}
