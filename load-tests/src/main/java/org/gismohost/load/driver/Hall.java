package org.gismohost.load.driver;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Many live seats over a few connections, for runs that weigh seats and do not time them. */
public final class Hall {
  private static final int LANES = 8;

  private interface Step {
    void take(int number, Connection connection) throws IOException;
  }

  private final int port;
  private final int cells;
  private final List<Seat> seats;

  /** Every two seats have a match and a map of their own. */
  public Hall(int port, int seatCount, int versions, int cells) {
    this.port = port;
    this.cells = cells;
    this.seats =
        IntStream.range(0, seatCount).mapToObj(number -> Seat.paired(number, versions, 0)).toList();
  }

  public Outcomes open() throws IOException, InterruptedException {
    return each((number, connection) -> seats.get(number).open(connection));
  }

  /** One impulse of every seat. The maps are made again, since all of them could be gigabytes. */
  public Outcomes play() throws IOException, InterruptedException {
    return each(
        (number, connection) -> seats.get(number).play(connection, Maps.of(number / 2, cells)));
  }

  /** Fails for each seat whose view the server no longer holds. */
  public Outcomes askOrders() throws IOException, InterruptedException {
    return each((number, connection) -> seats.get(number).askOrders(connection));
  }

  private Outcomes each(Step step) throws IOException, InterruptedException {
    Outcomes outcomes = new Outcomes();
    Lanes.Task task =
        (lane, connection) -> {
          for (int number = lane; number < seats.size(); number += LANES) {
            long start = System.nanoTime();
            try {
              step.take(number, connection);
              outcomes.played(System.nanoTime() - start, seats.get(number).takeSlowestNanos());
            } catch (IOException e) {
              outcomes.failed(e);
            }
          }
        };
    Lanes.start(LANES, port, task).join();
    return outcomes;
  }
}
