package org.gismohost.api;

/** What a cell is made of. */
public enum TerrainType {
  PLAIN,
  FOREST,
  WATER,
  MOUNTAIN;

  private static final TerrainType[] TYPES = values();

  /**
   * The type that the protocol writes as {@code wire}.
   *
   * @throws IllegalArgumentException unless it is 0 to 3
   */
  public static TerrainType fromWire(int wire) {
    if (wire < 0 || wire >= TYPES.length) {
      throw new IllegalArgumentException("A terrain type is 0 to 3, but got " + wire);
    }
    return TYPES[wire];
  }

  /** The protocol's integer: 0 for {@link #PLAIN} up to 3 for {@link #MOUNTAIN}. */
  public int wire() {
    return ordinal();
  }
}
