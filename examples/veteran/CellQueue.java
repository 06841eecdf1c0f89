package veteran;

import java.util.Arrays;

/**
 * Gives back cells cheapest first. Costs are small integers that never fall, so a ring with one
 * bucket for each cost does the work of a heap in a fraction of the time.
 */
final class CellQueue {
  private final int[][] buckets;
  private final int[] sizes;
  private int least;
  private int size;

  /** No cost that is added may exceed the least one by more than {@code longestStep}. */
  CellQueue(int longestStep) {
    buckets = new int[2 * Integer.highestOneBit(longestStep)][16];
    sizes = new int[buckets.length];
  }

  boolean isEmpty() {
    return size == 0;
  }

  void add(int cell, int cost) {
    int bucket = bucketOf(cost);
    if (sizes[bucket] == buckets[bucket].length) {
      buckets[bucket] = Arrays.copyOf(buckets[bucket], 2 * sizes[bucket]);
    }
    buckets[bucket][sizes[bucket]++] = cell;
    size++;
  }

  /** The queue must not be empty. */
  int leastCost() {
    while (sizes[bucketOf(least)] == 0) {
      least++;
    }
    return least;
  }

  int remove() {
    int bucket = bucketOf(leastCost());
    size--;
    return buckets[bucket][--sizes[bucket]];
  }

  private int bucketOf(int cost) {
    return cost & (buckets.length - 1);
  }
}
