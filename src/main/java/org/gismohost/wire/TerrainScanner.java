package org.gismohost.wire;

import org.jspecify.annotations.Nullable;

/**
 * Reads a terrain list several times faster than a general parser, by knowing only the usual form:
 * objects of x, y and type, in any order and spacing, with plain integers. On anything else it
 * gives up, and the general parser decides. All that it accepts is valid JSON.
 */
final class TerrainScanner {
  private static final int MAX_DIGITS = 9;
  private static final int ALL_MEMBERS = 0b111;

  private final byte[] bytes;
  private final int[] cell = new int[3];
  private int position;

  /** Starts at a list's opening bracket. */
  TerrainScanner(byte[] bytes, int start) {
    this.bytes = bytes;
    this.position = start + 1;
  }

  /** The list's cells, or null if it is empty or not of the usual form. */
  @Nullable ReceivedTerrain scan() {
    ReceivedTerrain.Collector cells = new ReceivedTerrain.Collector();
    do {
      if (!readCell()) {
        return null;
      }
      cells.add(cell[0], cell[1], cell[2]);
    } while (take(','));
    return take(']') ? cells.finish() : null;
  }

  /** The place after the closing bracket, once {@link #scan} has succeeded. */
  int end() {
    return position;
  }

  private boolean readCell() {
    if (!take('{')) {
      return false;
    }
    int seen = 0;
    do {
      int member = readName();
      if (member < 0 || !take(':') || !readInteger(member)) {
        return false;
      }
      seen |= 1 << member;
    } while (take(','));
    return seen == ALL_MEMBERS && take('}');
  }

  private int readName() {
    if (!take('"')) {
      return -1;
    }
    int first = at(position);
    if ((first == 'x' || first == 'y') && at(position + 1) == '"') {
      position += 2;
      return first - 'x';
    }
    if (first == 't'
        && at(position + 1) == 'y'
        && at(position + 2) == 'p'
        && at(position + 3) == 'e'
        && at(position + 4) == '"') {
      position += 5;
      return 2;
    }
    return -1;
  }

  private boolean readInteger(int member) {
    position = TerrainText.skipSpace(bytes, position);
    boolean negative = at(position) == '-';
    int start = negative ? position + 1 : position;
    int next = start;
    int value = 0;
    for (int digit = at(next) - '0'; digit >= 0 && digit <= 9; digit = at(++next) - '0') {
      value = value * 10 + digit;
    }
    int digits = next - start;
    position = next;
    cell[member] = negative ? -value : value;
    return digits == 1 || (digits > 1 && digits <= MAX_DIGITS && bytes[start] != '0');
  }

  private boolean take(char expected) {
    if (at(position) != expected) {
      position = TerrainText.skipSpace(bytes, position);
      if (at(position) != expected) {
        return false;
      }
    }
    position++;
    return true;
  }

  private int at(int index) {
    return index < bytes.length ? bytes[index] : -1;
  }
}
