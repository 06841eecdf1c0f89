package org.gismohost.replay;

import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list that runs from newest to oldest.
 *
 * @param next what to pass as {@code before} for the following page; null on the last
 */
public record Page<T>(List<T> items, @Nullable Long next) {
  private static final int LARGEST = 200;

  /** The size that a page gets when this one is asked for. */
  public static int size(int asked) {
    return Math.max(1, Math.min(asked, LARGEST));
  }

  /** The first items of a list that is longer than the page if another page follows. */
  public static <T> Page<T> of(List<T> found, int size, ToLongFunction<T> id) {
    return found.size() <= size
        ? new Page<>(List.copyOf(found), null)
        : new Page<>(List.copyOf(found.subList(0, size)), id.applyAsLong(found.get(size - 1)));
  }
}
