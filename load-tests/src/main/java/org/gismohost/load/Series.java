package org.gismohost.load;

import java.util.ArrayList;
import java.util.List;

/** Repeated measurements of one thing, in the order in which they were made. */
final class Series {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  /** Each value over the other's of the same round, which cancels the machine's slow drift. */
  Series over(Series other) {
    Series ratios = new Series();
    for (int round = 0; round < values.size(); round++) {
      ratios.add(values.get(round) / other.values.get(round));
    }
    return ratios;
  }

  /** The values between two shares of the way through. */
  Series window(double from, double to) {
    Series window = new Series();
    window.values.addAll(values.subList((int) (from * values.size()), (int) (to * values.size())));
    return window;
  }

  double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  double min() {
    return values.stream().min(Double::compare).orElseThrow();
  }

  double max() {
    return values.stream().max(Double::compare).orElseThrow();
  }

  /** The median, and the range in brackets, each in a format such as {@code %.1f}. */
  String describe(String format) {
    return (format + " (" + format + " to " + format + ")").formatted(median(), min(), max());
  }
}
