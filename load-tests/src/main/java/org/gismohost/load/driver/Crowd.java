package org.gismohost.load.driver;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Seats that play match after match by the clock, each on a connection of its own. An impulse is
 * timed from when it was due, so a stall counts against every impulse that it holds up.
 */
public final class Crowd {
  /** The terrain of a pair's match. */
  public interface Atlas {
    byte[] map(int pair, int round);
  }

  /**
   * Who plays, and how fast.
   *
   * @param arrivalPeriods over how many periods the seats come in
   * @param impulses of each match
   */
  public record Plan(
      int seats,
      int versions,
      Atlas atlas,
      double periodSeconds,
      int arrivalPeriods,
      int impulses) {}

  private final Plan plan;
  private final long periodNanos;
  private final long startNanos = System.nanoTime();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final Lanes lanes;
  private volatile Outcomes outcomes = new Outcomes();

  public Crowd(int port, Plan plan) {
    this.plan = plan;
    this.periodNanos = (long) (plan.periodSeconds() * 1e9);
    this.lanes = Lanes.start(plan.seats(), port, this::play);
  }

  /** What has happened since this was last asked. */
  public Outcomes take() {
    Outcomes taken = outcomes;
    outcomes = new Outcomes();
    return taken;
  }

  /** Ends every session, and says what has happened since the last {@link #take}. */
  public Outcomes stop() throws IOException, InterruptedException {
    stopped.countDown();
    lanes.join();
    return outcomes;
  }

  private void play(int number, Connection connection) throws InterruptedException {
    int pair = number / 2;
    // The referee calls both sides of a match at once, and matches are spread over the period.
    long due = startNanos + periodNanos * (1 + pair % plan.arrivalPeriods());
    due += periodNanos * 2 * pair / plan.seats();
    for (int round = 0; isDue(due); round++) {
      due = playMatch(Seat.paired(number, plan.versions(), round), pair, round, due, connection);
    }
  }

  /** Says when the next match is due. */
  private long playMatch(Seat seat, int pair, int round, long firstDue, Connection connection)
      throws InterruptedException {
    byte[] map = plan.atlas().map(pair, round);
    long due = firstDue;
    try {
      seat.open(connection);
      outcomes.opened(seat.takeSlowestNanos());
      for (; seat.impulses() < plan.impulses() && isDue(due); due += periodNanos) {
        seat.play(connection, map);
        outcomes.played(System.nanoTime() - due, seat.takeSlowestNanos());
      }
      seat.close(connection);
      return due;
    } catch (IOException e) {
      outcomes.failed(e);
      return Math.max(due + periodNanos, System.nanoTime());
    }
  }

  /** Waits for the moment. False if the crowd was stopped first. */
  private boolean isDue(long nanos) throws InterruptedException {
    return !stopped.await(nanos - System.nanoTime(), TimeUnit.NANOSECONDS);
  }
}
