package org.gismohost.load.driver;

import java.io.IOException;
import java.util.Arrays;

/** What became of the impulses of many seats. Any thread may add to it. */
public final class Outcomes {
  /** How long the platform waits for a reply. */
  public static final long REPLY_MILLIS = 2000;

  private long[] nanos = new long[1024];
  private int impulses;
  private int late;
  private int shed;
  private int failures;
  private long slowestOpeningNanos;
  private String firstFailure = "";

  public synchronized void opened(long slowestCallNanos) {
    slowestOpeningNanos = Math.max(slowestOpeningNanos, slowestCallNanos);
  }

  public synchronized void played(long impulseNanos, long slowestCallNanos) {
    if (impulses == nanos.length) {
      nanos = Arrays.copyOf(nanos, 2 * impulses);
    }
    nanos[impulses++] = impulseNanos;
    late += slowestCallNanos / 1e6 > REPLY_MILLIS ? 1 : 0;
  }

  public synchronized void failed(IOException cause) {
    if (cause instanceof Seat.ShedException) {
      shed++;
    } else if (failures++ == 0) {
      firstFailure = cause.toString();
    }
  }

  public synchronized int impulses() {
    return impulses;
  }

  /** Impulses with a call that the platform would not have waited for. */
  public synchronized int late() {
    return late;
  }

  public synchronized int shed() {
    return shed;
  }

  /** Calls that were refused or answered wrongly, apart from the first view of a seat. */
  public synchronized int failures() {
    return failures;
  }

  public synchronized String firstFailure() {
    return firstFailure;
  }

  public synchronized double slowestOpeningMillis() {
    return slowestOpeningNanos / 1e6;
  }

  /** The time within which this share of the impulses got all three replies. */
  public synchronized double millis(double share) {
    if (impulses == 0) {
      return Double.NaN;
    }
    Arrays.sort(nanos, 0, impulses);
    return nanos[(int) Math.ceil(share * impulses) - 1] / 1e6;
  }
}
