package org.gismohost.load.driver;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Seats that play match after match by the clock, over a pool of connections. An impulse is timed
 * from when it was due, so a stall counts against every impulse that it holds up.
 */
public final class Crowd {
  private static final int CONNECTIONS = 32;
  private static final long STOP_CHECK_MILLIS = 200;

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

  private final int port;
  private final Plan plan;
  private final long periodNanos;
  private final DelayQueue<Player> waiting = new DelayQueue<>();
  private final Lanes lanes;
  private volatile boolean stopped;
  private volatile Outcomes outcomes = new Outcomes();

  public Crowd(int port, Plan plan) {
    this(port, plan, Math.min(plan.seats(), CONNECTIONS));
  }

  /** With a connection for each seat, a slow server does not slow the offer down. */
  public Crowd(int port, Plan plan, int connections) {
    this.port = port;
    this.plan = plan;
    this.periodNanos = (long) (plan.periodSeconds() * 1e9);
    long start = System.nanoTime();
    IntStream.range(0, plan.seats()).forEach(number -> waiting.add(new Player(number, start)));
    this.lanes = Lanes.start(connections, port, (lane, connection) -> work(connection));
  }

  /** What has happened since this was last asked. */
  public Outcomes take() {
    Outcomes taken = outcomes;
    outcomes = new Outcomes();
    return taken;
  }

  /** Ends every session, and says what has happened since the last {@link #take}. */
  public Outcomes stop() throws IOException, InterruptedException {
    stopped = true;
    lanes.join();
    try (Connection connection = new Connection(port)) {
      for (Player player : List.copyOf(waiting)) {
        player.leave(connection);
      }
    }
    return outcomes;
  }

  private void work(Connection connection) throws InterruptedException {
    while (!stopped) {
      Player next = waiting.poll(STOP_CHECK_MILLIS, TimeUnit.MILLISECONDS);
      if (next != null) {
        next.play(connection);
        waiting.add(next);
      }
    }
  }

  /** One side of a pair. Only the lane that has taken it from the queue touches it. */
  private final class Player implements Delayed {
    private final int number;
    private long due;
    private int round;
    private @Nullable Seat seat;
    private byte[] map = {};

    Player(int number, long start) {
      int pair = number / 2;
      this.number = number;
      // The referee calls both sides of a match at once, and matches are spread over the period.
      this.due =
          start
              + periodNanos * (pair % plan.arrivalPeriods())
              + periodNanos * 2 * pair / plan.seats();
    }

    void play(Connection connection) {
      try {
        if (seat == null) {
          map = plan.atlas().map(number / 2, round);
          seat = Seat.paired(number, plan.versions(), round++).open(connection);
          outcomes.opened(seat.takeSlowestNanos());
        }
        seat.play(connection, map);
        outcomes.played(System.nanoTime() - due, seat.takeSlowestNanos());
        if (seat.impulses() == plan.impulses()) {
          leave(connection);
        }
        due += periodNanos;
      } catch (IOException e) {
        outcomes.failed(e);
        seat = null;
        due = Math.max(due + periodNanos, System.nanoTime());
      }
    }

    void leave(Connection connection) throws IOException {
      if (seat != null) {
        seat.close(connection);
        seat = null;
      }
    }

    @Override
    public long getDelay(TimeUnit unit) {
      return unit.convert(due - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
      return Long.signum(due - ((Player) other).due);
    }
  }
}
