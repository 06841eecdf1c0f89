package org.gismohost.wire;

import org.gismohost.api.Terrain;
import org.gismohost.api.TerrainType;

/**
 * A terrain list as it was read.
 *
 * @param leftOut the cells whose type was outside the enum
 * @param heapBytes at most this much heap holds the terrain
 */
record ReceivedTerrain(Terrain terrain, int leftOut, long heapBytes) {

  /** Takes the cells of a list, whichever parser reads them. */
  static final class Collector {
    private static final int TYPES = TerrainType.values().length;

    // A Terrain spends about this much on each 8 x 8 tile in which it has a cell.
    private static final int TILE_BYTES = 32;
    private static final int FIXED_BYTES = 200;

    private final Terrain.Builder builder = Terrain.builder();
    private int leftOut;
    private int minX = Integer.MAX_VALUE;
    private int minY = Integer.MAX_VALUE;
    private int maxX = Integer.MIN_VALUE;
    private int maxY = Integer.MIN_VALUE;

    void add(int x, int y, int type) {
      if (type < 0 || type >= TYPES) {
        leftOut++;
        return;
      }
      builder.set(x, y, TerrainType.fromWire(type));
      minX = Math.min(minX, x);
      minY = Math.min(minY, y);
      maxX = Math.max(maxX, x);
      maxY = Math.max(maxY, y);
    }

    ReceivedTerrain finish() {
      Terrain terrain = builder.build();
      long tilesInBounds = ((maxX >> 3) - (minX >> 3) + 1L) * ((maxY >> 3) - (minY >> 3) + 1L);
      long tiles = Math.min(terrain.size(), tilesInBounds);
      return new ReceivedTerrain(
          SharedTerrain.intern(terrain), leftOut, FIXED_BYTES + tiles * TILE_BYTES);
    }
  }
}
