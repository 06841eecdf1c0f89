package org.gismohost.referee;

/**
 * The luck of one match. A roll is a hash of who fires and when, so no shot changes the roll of
 * another, and the order in which the referee looks at the tanks cannot matter.
 *
 * <p>Side 0 rolls with the seed and side 1 with its complement. The two are independent, and seed
 * {@code ~s} is seed {@code s} with the sides' luck swapped.
 */
record Dice(long seed) {
  /** A number from 0 up to but not including 1. */
  double roll(int side, int tankId, int impulse) {
    long bits = scramble(scramble(scramble(side == 0 ? seed : ~seed) + tankId) + impulse);
    return (bits >>> 11) * 0x1.0p-53;
  }

  /** One round of SplitMix64, which makes neighbouring numbers unrelated. */
  static long scramble(long value) {
    long bits = value + 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
