package org.gismohost.admin;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.gismohost.host.Timings;

/** The decision and reply times of all versions, at about a kilobyte each. Any thread may call. */
public final class Stopwatches {
  private final Map<String, Stopwatch> byVersion = new ConcurrentSkipListMap<>();
  private Instant stepStart = Instant.now();

  /** The reply of {@code /reply-times}. */
  record ReplyTimes(
      long startEpochSeconds, long stepSeconds, int steps, List<ReplyRing.Series> items) {}

  /** Starts timing a version, until the result is closed. */
  public Timings start(String version) {
    Stopwatch stopwatch = new Stopwatch(version);
    byVersion.put(version, stopwatch);
    return stopwatch;
  }

  /** By name. */
  Map<String, Stopwatch> all() {
    return byVersion;
  }

  /** Call it once every {@link ReplyRing#STEP}. */
  synchronized void endStep() {
    stepStart = Instant.now();
    byVersion.values().forEach(stopwatch -> stopwatch.replies.endStep());
  }

  synchronized ReplyTimes replyTimes() {
    return new ReplyTimes(
        stepStart.minus(ReplyRing.STEP.multipliedBy(ReplyRing.STEPS - 1)).getEpochSecond(),
        ReplyRing.STEP.toSeconds(),
        ReplyRing.STEPS,
        byVersion.values().stream().map(each -> each.replies.series(each.version)).toList());
  }

  /** The times of one version. */
  final class Stopwatch implements Timings {
    final String version;
    final ReplyRing replies = new ReplyRing();
    final Histogram decisions = new Histogram();

    private Stopwatch(String version) {
      this.version = version;
    }

    @Override
    public void replied(long nanos) {
      replies.record(nanos);
    }

    @Override
    public void decided(long nanos) {
      decisions.record(nanos);
    }

    /** A new version may already have taken the name. */
    @Override
    public void close() {
      byVersion.remove(version, this);
    }
  }
}
