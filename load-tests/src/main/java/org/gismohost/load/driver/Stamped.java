package org.gismohost.load.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Base64;

/** A strategy whose source holds a number, which it writes into its orders as {@code targetX}. */
public final class Stamped {
  private static final String SOURCE =
      """
      import java.util.List;
      import org.gismohost.api.*;

      public class Stamped implements Strategy {
        static final byte[] BALLAST = new byte[1 << 20];

        public List<TankOrder> decide(StateView view) {
          return view.ownTanks().stream()
              .map(t -> new TankOrder(t.id(), t.speed(), t.heading(), true, Heading.N, false, %d, 0))
              .toList();
        }
      }
      """;

  private Stamped() {}

  /** The body of the admin API's deploy. */
  public static String deployRequest(int stamp) {
    String upload = Base64.getEncoder().encodeToString(SOURCE.formatted(stamp).getBytes(UTF_8));
    return "{\"strategy\":\"Stamped.java\",\"upload\":\"" + upload + "\"}";
  }

  public static void deploy(int adminPort, String token, String version, int stamp)
      throws IOException {
    String headers = "Content-Type: application/json\r\nAuthorization: Bearer " + token + "\r\n";
    byte[] body = deployRequest(stamp).getBytes(UTF_8);
    try (Connection admin = new Connection(adminPort)) {
      Connection.Reply reply = admin.send("PUT", "/api/v1/versions/" + version, headers, body);
      if (reply.status() != 200) {
        throw new IOException("The deploy of " + version + " got " + reply);
      }
    }
  }
}
