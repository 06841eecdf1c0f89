package org.gismohost.testing;

import com.fasterxml.jackson.databind.JsonNode;

/** A strategy whose orders tell which source gave them, and how often its instance has decided. */
public final class Marked {
  private Marked() {}

  public static String source(int mark) {
    return source(mark, "", "");
  }

  /** The {@code mark} param, if set, takes the place of the mark in the source. */
  public static String source(int mark, String members, String firstStatements) {
    return """
        import java.util.*;
        import org.gismohost.api.*;

        public class Marked implements Strategy {
          int mark = %d;
          int decisions;
          %s

          public void start(MatchContext context) {
            mark = Integer.parseInt(context.params().getOrDefault("mark", "" + mark));
          }

          public List<TankOrder> decide(StateView view) {
            %s
            decisions++;
            return view.ownTanks().stream()
                .map(tank -> TankOrder.builder(tank).fireAt(mark, decisions).build())
                .toList();
          }
        }
        """
        .formatted(mark, members, firstStatements);
  }

  /** Plays an impulse, and gives the mark, or -1 if there were no orders. */
  public static int play(Caller session, int impulse) {
    return mark(session.play(Views.oneTank("m", impulse, 1)));
  }

  /** The mark that a new match gets. */
  public static int current(Caller agent) {
    Caller session = agent.initialize();
    int mark = play(session, 1);
    session.end();
    return mark;
  }

  public static int mark(JsonNode orders) {
    return orders.at("/0/targetX").asInt(-1);
  }

  public static int decisions(JsonNode orders) {
    return orders.at("/0/targetY").asInt(-1);
  }
}
