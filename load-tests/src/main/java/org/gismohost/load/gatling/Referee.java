package org.gismohost.load.gatling;

import static io.gatling.javaapi.core.CoreDsl.StringBody;
import static io.gatling.javaapi.core.CoreDsl.asLongAs;
import static io.gatling.javaapi.core.CoreDsl.bodyString;
import static io.gatling.javaapi.core.CoreDsl.details;
import static io.gatling.javaapi.core.CoreDsl.exec;
import static io.gatling.javaapi.core.CoreDsl.global;
import static io.gatling.javaapi.core.CoreDsl.pace;
import static io.gatling.javaapi.core.CoreDsl.regex;
import static io.gatling.javaapi.http.HttpDsl.header;
import static io.gatling.javaapi.http.HttpDsl.http;
import static io.gatling.javaapi.http.HttpDsl.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.gatling.http.client.Request;
import io.gatling.javaapi.core.Assertion;
import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.http.HttpProtocolBuilder;
import io.gatling.javaapi.http.HttpRequestActionBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.gismohost.load.driver.Maps;
import org.gismohost.load.driver.Outcomes;
import org.gismohost.load.driver.Script;

/**
 * The platform's referee as a Gatling chain. A virtual user is one seat, and every two are a match:
 * self-play and a match between two of the URLs by turns.
 *
 * @param label goes before the name of each request
 */
record Referee(String label, List<String> urls, Duration period, int impulses, OrderRule rule) {
  private static final String MCP_SESSION = "Mcp-Session-Id";
  private static final String MCP_PROTOCOL = "MCP-Protocol-Version";
  private static final List<String> CALLS =
      List.of("initialize", "initialized", "get_state", "submit_orders", "surrender");

  /** What more is known of an agent's orders. Its value is the session's "verdict" next time. */
  interface OrderRule {
    int check(JsonNode orders, Session session);
  }

  static HttpProtocolBuilder protocol() {
    return http.disableWarmUp()
        .disableCaching()
        .disableFollowRedirect()
        .contentTypeHeader("application/json")
        .acceptHeader("application/json, text/event-stream")
        .sign(Referee::sign);
  }

  static int ordersEveryTank(JsonNode orders, Session session) {
    Replies.require(orders.size() == Script.tankIds(0).size(), "a tank has no order");
    return orders.size();
  }

  ChainBuilder match() {
    AtomicInteger seats = new AtomicInteger();
    String run = UUID.randomUUID().toString();
    return exec(session -> seat(session, seats.getAndIncrement(), run))
        .exec(
            post("initialize", session -> Script.INITIALIZE)
                .check(
                    status().is(200),
                    header(MCP_SESSION).optional().saveAs(MCP_SESSION),
                    regex("\"protocolVersion\"\\s*:\\s*\"([^\"]+)\"").saveAs(MCP_PROTOCOL)))
        .exitHereIfFailed()
        .exec(post("initialized", session -> Script.INITIALIZED).check(status().in(200, 202)))
        .exec(
            asLongAs(session -> session.getInt("impulse") < impulses && !session.getBoolean("over"))
                .on(pace(period, "pace"), impulse()))
        .doIf(session -> session.contains(MCP_SESSION))
        .then(http(label + "end").delete("#{url}").check(status().in(200, 202, 204, 405)));
  }

  /** No request fails, and unless only correctness is judged, none of these is late. */
  static List<Assertion> assertions(Referee... referees) {
    List<Assertion> all = new ArrayList<>(List.of(global().failedRequests().count().is(0L)));
    for (Referee referee : referees) {
      all.add(details(referee.label + "submit_orders").successfulRequests().count().gt(0L));
      if (Settings.flag("bars")) {
        CALLS.stream()
            .map(call -> details(referee.label + call).responseTime().max())
            .forEach(slowest -> all.add(slowest.lte((int) Outcomes.REPLY_MILLIS)));
      }
    }
    return all;
  }

  private Session seat(Session session, int number, String run) {
    int match = number / 2;
    int side = number % 2;
    int opponentOffset = match % 2;
    return session
        .set("url", urls.get((match + side * opponentOffset) % urls.size()))
        .set("matchId", run + "-" + match)
        .set("side", side)
        .set("terrain", Maps.of(match, Settings.number("cells")))
        .set("impulse", 0)
        .set("over", false);
  }

  private ChainBuilder impulse() {
    return exec(Referee::nextView)
        .exec(
            call("get_state", 1, session -> session.getString("view"))
                .check(
                    bodyString()
                        .transformWithSession(
                            (body, session) -> Replies.echo(body, session.getString("view")))),
            call("submit_orders", 2, Referee::ordersArguments)
                .check(bodyString().transformWithSession(this::checkOrders).saveAs("verdict")),
            call("surrender", 3, session -> Script.surrenderArguments(session.getString("matchId")))
                .check(bodyString().transform(Replies::surrendered).saveAs("over")));
  }

  private static Session nextView(Session session) {
    int impulse = session.getInt("impulse") + 1;
    String view =
        Script.viewText(
            session.getString("matchId"), session.getInt("side"), impulse, session.get("terrain"));
    return session.set("impulse", impulse).set("view", view);
  }

  private static String ordersArguments(Session session) {
    return Script.ordersArguments(session.getString("matchId"), session.getInt("impulse"));
  }

  private int checkOrders(String body, Session session) {
    return rule.check(
        Replies.orders(body, session.getInt("side"), session.getInt("impulse")), session);
  }

  private HttpRequestActionBuilder call(
      String tool, int placeInImpulse, Function<Session, String> arguments) {
    return post(
            tool,
            session ->
                Script.callStart(3 * session.getInt("impulse") + placeInImpulse, tool)
                    + arguments.apply(session)
                    + Script.CALL_END)
        .check(status().is(200));
  }

  private HttpRequestActionBuilder post(String name, Function<Session, String> body) {
    return http(label + name).post("#{url}").body(StringBody(body));
  }

  /** Only a seat's requests get the agent's key. An agent may do without sessions. */
  private static Request sign(Request request, Session session) {
    if (session.contains("url") && Settings.agentKey() != null) {
      request.getHeaders().set("Authorization", "Bearer " + Settings.agentKey());
    }
    for (String name : List.of(MCP_SESSION, MCP_PROTOCOL)) {
      if (session.contains(name)) {
        request.getHeaders().set(name, session.getString(name));
      }
    }
    return request;
  }
}
