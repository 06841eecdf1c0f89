package org.gismohost.play;

import java.util.Collections;
import java.util.List;

/** A small generator whose draws are the same in every language that has 32-bit integers. */
final class Mulberry32 {
  private int state;

  Mulberry32(long seed) {
    state = (int) seed;
  }

  /** Fisher-Yates, from the last position down. */
  void shuffle(List<?> list) {
    for (int i = list.size() - 1; i > 0; i--) {
      Collections.swap(list, i, (int) ((next() * (i + 1)) >>> 32));
    }
  }

  /** The next draw, from 0 to 2^32 - 1. */
  long next() {
    state += 0x6D2B79F5;
    int t = (state ^ (state >>> 15)) * (state | 1);
    t ^= t + (t ^ (t >>> 7)) * (t | 61);
    return Integer.toUnsignedLong(t ^ (t >>> 14));
  }
}
