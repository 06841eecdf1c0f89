package org.gismohost.load.driver;

import java.io.IOException;
import org.gismohost.load.driver.Connection.Reply;

/** A seat on the floor, which parses nothing and so is told how long each reply has to be. */
public final class FloorSeat extends Seat {
  public static final String REPLY_BYTES = "Reply-Bytes";

  // The sizes of the host's replies, to within a few digits.
  private static final int ENVELOPE = 97;
  private static final int ORDERS = 1138;
  private static final int PLAYS_ON = 141;

  private final int cells;
  private int expected;

  public FloorSeat(String matchId, int side, int cells) {
    super("v1", matchId, side);
    this.cells = cells;
  }

  @Override
  String extraHeaders(String tool, byte[][] arguments) {
    expected =
        switch (tool) {
          case "get_state" -> echoBytes(arguments);
          case "submit_orders" -> ORDERS;
          default -> PLAYS_ON;
        };
    return REPLY_BYTES + ": " + expected + "\r\n";
  }

  @Override
  void checkEcho(Reply reply, byte[][] view) throws IOException {
    checkLength(reply);
  }

  @Override
  void checkOrders(Reply reply) throws IOException {
    checkLength(reply);
  }

  @Override
  void checkPlaysOn(Reply reply) throws IOException {
    checkLength(reply);
  }

  /** The view twice: as it is, and as text with its quotation marks escaped. */
  private int echoBytes(byte[][] view) {
    int escapes = quotes(view[0]) + Maps.quotes(cells) + quotes(view[2]);
    return ENVELOPE + 2 * Connection.length(view) + escapes;
  }

  private static int quotes(byte[] json) {
    int count = 0;
    for (byte next : json) {
      count += next == '"' ? 1 : 0;
    }
    return count;
  }

  private void checkLength(Reply reply) throws IOException {
    if (reply.length() != expected) {
      throw new IOException("The floor sent " + reply.length() + " bytes, not " + expected);
    }
  }
}
