package org.gismohost.play;

/** A small generator whose draws are the same in every language that has 32-bit integers. */
final class Mulberry32 {
  private int state;

  Mulberry32(long seed) {
    state = (int) seed;
  }

  /** The next draw, from 0 to 2^32 - 1. */
  long next() {
    state += 0x6D2B79F5;
    int t = (state ^ (state >>> 15)) * (state | 1);
    t ^= t + (t ^ (t >>> 7)) * (t | 61);
    return Integer.toUnsignedLong(t ^ (t >>> 14));
  }
}
