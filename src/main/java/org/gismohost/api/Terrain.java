package org.gismohost.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The map. It has no edges, because the protocol does not tell the size of the field: every cell
 * that the referee did not list is {@link TerrainType#PLAIN}. Two maps with the same cells are
 * equal. A unit test makes its own:
 *
 * <pre>{@code
 * Terrain wood = Terrain.builder().set(3, 0, TerrainType.FOREST).build();
 * }</pre>
 */
public final class Terrain {
  // The map is cut into tiles of 8 x 8 cells, and only tiles that are not all plain are kept, in
  // reading order. A tile is two longs: the low and the high bit of each cell's wire type.
  private static final Terrain EMPTY = builder().build();
  private static final Comparator<Cell> READING_ORDER =
      Comparator.comparingInt(Cell::y).thenComparingInt(Cell::x);

  private final TileIndex tiles;
  private final long[] bits;
  private final int[] counts = new int[TerrainType.values().length];
  private final int hash;

  /**
   * A place on the map.
   *
   * @param x counted eastward
   * @param y counted southward
   */
  public record Cell(int x, int y) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Cell cell && x == cell.x && y == cell.y;
    }

    /**
     * Differs for all cells of a map, where a record's own hash would be shared by many and make a
     * search slow. It is fixed, so a {@code HashSet} of cells keeps its order in later releases.
     */
    @Override
    public int hashCode() {
      return x * 0x9E3779B1 + y;
    }
  }

  private Terrain(TileIndex tiles, long[] bits) {
    this.tiles = tiles;
    this.bits = bits;
    int keyHash = 0;
    for (int tile = 0; tile < tiles.size(); tile++) {
      keyHash = keyHash * 31 + Long.hashCode(tiles.key(tile));
      for (int wire = 1; wire < counts.length; wire++) {
        counts[wire] += Long.bitCount(mask(tile, wire));
      }
    }
    hash = keyHash * 31 + Arrays.hashCode(bits);
  }

  /** The map that is plain everywhere. */
  public static Terrain empty() {
    return EMPTY;
  }

  /** Starts a map that is plain everywhere. */
  public static Builder builder() {
    return new Builder();
  }

  /** The type of a cell, in constant time. */
  public TerrainType at(int x, int y) {
    int tile = tiles.find(TileIndex.keyOf(x, y));
    if (tile == TileIndex.ABSENT) {
      return TerrainType.PLAIN;
    }
    int bit = TileIndex.bitOf(x, y);
    return TerrainType.fromWire(
        (int) ((bits[2 * tile] >>> bit & 1) | (bits[2 * tile + 1] >>> bit & 1) << 1));
  }

  /** The number of cells that are not plain. */
  public int size() {
    return counts[1] + counts[2] + counts[3];
  }

  /**
   * All cells of a type, by y and then by x. Each call makes the list anew, so keep it in a field.
   *
   * @throws IllegalArgumentException for {@link TerrainType#PLAIN}, which has no end
   */
  public List<Cell> cells(TerrainType type) {
    int wire = listed(type);
    List<Cell> cells = new ArrayList<>(counts[wire]);
    for (int tile = 0; tile < tiles.size(); tile++) {
      for (long rest = mask(tile, wire); rest != 0; rest &= rest - 1) {
        int bit = Long.numberOfTrailingZeros(rest);
        cells.add(new Cell(tiles.left(tile) + (bit & 7), tiles.top(tile) + (bit >> 3)));
      }
    }
    cells.sort(READING_ORDER);
    return Collections.unmodifiableList(cells);
  }

  /**
   * The cell of a type that is nearest to (x, y), which may be that cell itself. Of several equally
   * near, it is the one with the lowest y, and then the lowest x.
   *
   * @throws IllegalArgumentException for {@link TerrainType#PLAIN}
   */
  public Optional<Cell> nearest(TerrainType type, int x, int y) {
    int wire = listed(type);
    if (counts[wire] == 0) {
      return Optional.empty();
    }
    if (at(x, y) == type) {
      return Optional.of(new Cell(x, y));
    }
    // Walks outward from the cell's place in reading order, until whole rows are too far away.
    NearestSearch search = new NearestSearch(x, y);
    int after = tiles.rank(TileIndex.keyOf(x, y));
    int before = after - 1;
    boolean southward = true;
    boolean northward = true;
    while (southward || northward) {
      southward = southward && after < tiles.size() && visit(search, after++, wire);
      northward = northward && before >= 0 && visit(search, before--, wire);
    }
    return Optional.of(search.result());
  }

  private boolean visit(NearestSearch search, int tile, int wire) {
    return search.visit(tiles.left(tile), tiles.top(tile), mask(tile, wire));
  }

  private long mask(int tile, int wire) {
    long low = bits[2 * tile];
    long high = bits[2 * tile + 1];
    return ((wire & 1) != 0 ? low : ~low) & ((wire & 2) != 0 ? high : ~high);
  }

  private static int listed(TerrainType type) {
    if (type == TerrainType.PLAIN) {
      throw new IllegalArgumentException(
          "PLAIN cells cannot be listed, since the map has no edges. Test a cell with at(x, y).");
    }
    return type.wire();
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Terrain that
            && hash == that.hash
            && Arrays.equals(bits, that.bits)
            && Arrays.equals(tiles.sortedKeys(), that.tiles.sortedKeys()));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return "Terrain[forest=" + counts[1] + ", water=" + counts[2] + ", mountain=" + counts[3] + "]";
  }

  /** Makes a {@link Terrain}, cell by cell. */
  public static final class Builder {
    private final TileIndex tiles = new TileIndex(64);
    private long[] bits = new long[128];

    private Builder() {}

    /** Sets the type of a cell. If a cell is set twice, the later type holds. */
    public Builder set(int x, int y, TerrainType type) {
      long key = TileIndex.keyOf(x, y);
      int tile = tiles.find(key);
      if (tile == TileIndex.ABSENT) {
        tile = tiles.add(key);
        if (2 * tile == bits.length) {
          bits = Arrays.copyOf(bits, bits.length * 2);
        }
      }
      int bit = TileIndex.bitOf(x, y);
      long others = ~(1L << bit);
      bits[2 * tile] = (bits[2 * tile] & others) | (long) (type.wire() & 1) << bit;
      bits[2 * tile + 1] = (bits[2 * tile + 1] & others) | (long) (type.wire() >> 1) << bit;
      return this;
    }

    /** The map as it is now. */
    public Terrain build() {
      TileIndex kept = new TileIndex(tiles.size());
      long[] keptBits = new long[2 * tiles.size()];
      for (long key : tiles.sortedKeys()) {
        int tile = tiles.find(key);
        if ((bits[2 * tile] | bits[2 * tile + 1]) != 0) {
          System.arraycopy(bits, 2 * tile, keptBits, 2 * kept.add(key), 2);
        }
      }
      return new Terrain(kept, Arrays.copyOf(keptBits, 2 * kept.size()));
    }
  }
}
