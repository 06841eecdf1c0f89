package org.gismohost.load.driver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Terrain as JSON, made quickly enough to send a new map with every impulse. */
public final class Maps {
  public static final int SMALL = 200;

  /** A tenth of the field, as in a real match. */
  public static final int USUAL = 6_500;

  public static final int FULL = 65_000;

  private static final int SIDE = 256;
  private static final int FIELD = SIDE * SIDE;
  private static final int LONGEST_RUN = 12;
  private static final int LONGEST_CELL = "{\"x\":255,\"y\":255,\"type\":1},".length();
  private static final byte[][] CELL_STARTS =
      IntStream.range(0, FIELD)
          .mapToObj(at -> "{\"x\":" + at % SIDE + ",\"y\":" + at / SIDE + ",\"type\":")
          .map(text -> text.getBytes(US_ASCII))
          .toArray(byte[][]::new);

  private Maps() {}

  public static List<byte[]> several(int count, int cells) {
    return IntStream.range(0, count).mapToObj(seed -> of(seed, cells)).toList();
  }

  /** A map of the usual size, and another for each match of each pair of seats. */
  public static byte[] ofMatch(int pair, int round) {
    return of((long) round << 20 | pair, USUAL);
  }

  /** Exactly this many cells, row by row, in short runs of one type over a field of 256 x 256. */
  public static byte[] of(long seed, int cells) {
    if (cells < 1 || cells > FIELD) {
      throw new IllegalArgumentException("A map has 1 to " + FIELD + " cells, not " + cells);
    }
    SplittableRandom random = new SplittableRandom(seed);
    byte[] json = new byte[cells * LONGEST_CELL + 1];
    json[0] = '[';
    int length = 1;
    int at = 0;
    for (int left = cells; left > 0; ) {
      int run = Math.min(left, 1 + random.nextInt(LONGEST_RUN));
      int plainLeft = FIELD - at - left;
      at += Math.min(plainLeft, random.nextInt(1 + 2 * plainLeft * run / left));
      byte type = (byte) ('1' + random.nextInt(3));
      for (int end = at + run; at < end; at++) {
        System.arraycopy(CELL_STARTS[at], 0, json, length, CELL_STARTS[at].length);
        length += CELL_STARTS[at].length;
        json[length++] = type;
        json[length++] = '}';
        json[length++] = ',';
      }
      left -= run;
    }
    json[length - 1] = ']';
    return Arrays.copyOf(json, length);
  }

  /** The quotation marks in a map's JSON. */
  static int quotes(int cells) {
    return 6 * cells;
  }
}
