package org.gismohost.api;

import java.util.Arrays;

/**
 * Numbers the 8 x 8 tiles of a map in the order they are added, and finds a tile's number in
 * constant time. It is an open-addressed table of primitives, since a host keeps thousands of maps.
 */
final class TileIndex {
  static final int ABSENT = -1;

  private long[] keys;

  /** A tile's number plus one, so that zero marks a free slot. At most half are taken. */
  private int[] slots;

  private int size;

  TileIndex(int capacity) {
    keys = new long[Math.max(capacity, 1)];
    slots = new int[slotsFor(keys.length)];
  }

  /** The key of the tile that holds a cell. Keys sort by row, and then by column. */
  static long keyOf(int x, int y) {
    return ((long) (y >> 3) << 32) | Integer.toUnsignedLong((x >> 3) ^ Integer.MIN_VALUE);
  }

  /** A cell's place among the 64 bits of its tile. */
  static int bitOf(int x, int y) {
    return (y & 7) << 3 | (x & 7);
  }

  int size() {
    return size;
  }

  long key(int tile) {
    return keys[tile];
  }

  int left(int tile) {
    return ((int) keys[tile] ^ Integer.MIN_VALUE) << 3;
  }

  int top(int tile) {
    return (int) (keys[tile] >> 32) << 3;
  }

  long[] sortedKeys() {
    long[] sorted = Arrays.copyOf(keys, size);
    Arrays.sort(sorted);
    return sorted;
  }

  /** Where a key is or would be, in an index whose keys were added in ascending order. */
  int rank(long key) {
    int found = Arrays.binarySearch(keys, 0, size, key);
    return found >= 0 ? found : -found - 1;
  }

  int find(long key) {
    return slots[slotOf(key)] - 1;
  }

  int add(long key) {
    if (size == keys.length) {
      grow();
    }
    keys[size] = key;
    slots[slotOf(key)] = ++size;
    return size - 1;
  }

  private int slotOf(long key) {
    int mask = slots.length - 1;
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, size * 2);
    slots = new int[slotsFor(keys.length)];
    for (int tile = 0; tile < size; tile++) {
      slots[slotOf(keys[tile])] = tile + 1;
    }
  }

  private static int slotsFor(int capacity) {
    return Integer.highestOneBit(capacity * 2 - 1) << 1;
  }
}
