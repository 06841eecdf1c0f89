package org.gismohost.load;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gismohost.load.driver.Outcomes;

/** A run's Markdown table, and the raw figures behind it. */
final class Report {
  private final boolean judgesBars;
  private final StringBuilder rows = new StringBuilder();
  private final List<String> raw = new ArrayList<>();
  private boolean allMet = true;

  Report(boolean judgesBars) {
    this.judgesBars = judgesBars;
  }

  boolean judgesBars() {
    return judgesBars;
  }

  void figure(String measure, Object figure) {
    row(measure, figure, "", "");
  }

  /** A target that depends on the machine, or on the length of the run. */
  void bar(String measure, Object figure, String bar, boolean met) {
    if (judgesBars) {
      check(measure, figure, bar, met);
    } else {
      row(measure, figure, bar, "not judged");
    }
  }

  /** What has to hold on any machine. */
  void check(String measure, Object figure, String wanted, boolean met) {
    row(measure, figure, wanted, met ? "yes" : "**no**");
    allMet &= met;
  }

  void none(String measure, long count) {
    check(measure, "%,d".formatted(count), "0", count == 0);
  }

  void noFailures(String who, Outcomes outcomes) {
    String figure = ("%,d %s").formatted(outcomes.failures(), outcomes.firstFailure()).strip();
    check(who + ": failed calls", figure, "0", outcomes.failures() == 0);
  }

  /** Every impulse was answered rightly, and in time. */
  void noMisses(String who, Outcomes outcomes) {
    noFailures(who, outcomes);
    int impulses = outcomes.impulses();
    check(who + ": impulses played", "%,d".formatted(impulses), "some", impulses > 0);
    int missed = outcomes.late() + outcomes.shed();
    String figure = "%,d and %,d".formatted(outcomes.late(), outcomes.shed());
    bar(who + ": impulses late, and seats shed", figure, "0", missed == 0);
  }

  /** Adds a line to raw.csv. The first names the columns. */
  void raw(Object... values) {
    raw.add(Arrays.stream(values).map(String::valueOf).collect(joining(",")));
  }

  boolean allMet() {
    return allMet;
  }

  String save(Path folder, String command) throws IOException {
    String text =
        "%n`%s` on %s%n%n| Measure | Figure | Bar | Met |%n|---|---|---|---|%n%s%n"
            .formatted(command, Machine.describe(), rows);
    Files.writeString(folder.resolve("report.md"), text);
    if (!raw.isEmpty()) {
      Files.write(folder.resolve("raw.csv"), raw);
    }
    return text;
  }

  static String mebibytes(double bytes) {
    return "%,.0f MiB".formatted(bytes / (1 << 20));
  }

  static String times(Outcomes outcomes) {
    return "median %,.1f ms, p99 %,.1f ms, slowest %,.0f ms"
        .formatted(outcomes.millis(0.5), outcomes.millis(0.99), outcomes.millis(1));
  }

  private void row(String measure, Object figure, String bar, String verdict) {
    rows.append("| %s | %s | %s | %s |%n".formatted(measure, figure, bar, verdict));
  }
}
