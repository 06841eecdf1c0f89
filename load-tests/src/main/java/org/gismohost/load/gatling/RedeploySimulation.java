package org.gismohost.load.gatling;

import static io.gatling.javaapi.core.CoreDsl.StringBody;
import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.details;
import static io.gatling.javaapi.core.CoreDsl.pace;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.http;
import static io.gatling.javaapi.http.HttpDsl.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.gatling.javaapi.core.Assertion;
import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.core.Simulation;
import java.time.Duration;
import java.util.List;
import org.gismohost.load.driver.Outcomes;
import org.gismohost.load.driver.Stamped;

/** Matches on versions that are redeployed under them, beside a version that never returns. */
public final class RedeploySimulation extends Simulation {
  private static final int SPINNING_SEATS = 4;

  public RedeploySimulation() {
    Duration period = Settings.millis("period");
    Duration ramp = Settings.millis("ramp");
    int impulses = Settings.number("impulses");
    Duration length = period.multipliedBy(impulses).plus(ramp);
    Duration spinPeriod = Duration.ofMillis(Outcomes.REPLY_MILLIS);
    Referee sound =
        new Referee("", Settings.list("urls"), period, impulses, RedeploySimulation::sameRevision);
    Referee spinning =
        new Referee(
            "spinner ",
            Settings.list("spinner"),
            spinPeriod,
            (int) Math.max(1, length.dividedBy(spinPeriod)),
            RedeploySimulation::noOrders);
    List<Assertion> assertions = Referee.assertions(sound, spinning);
    assertions.add(details("deploy").successfulRequests().count().gt(0L));
    setUp(
            scenario("Seats")
                .exec(sound.match())
                .injectOpen(rampUsers(2 * Settings.number("matches")).during(ramp)),
            scenario("Spinning seats")
                .exec(spinning.match())
                .injectOpen(atOnceUsers(SPINNING_SEATS)),
            deploys(length).injectOpen(atOnceUsers(1)))
        .protocols(Referee.protocol())
        .assertions(assertions);
  }

  private static ScenarioBuilder deploys(Duration length) {
    int versions = Settings.list("urls").size();
    String route = Settings.text("admin") + "/api/v1/versions/v";
    return scenario("Deploys")
        .during(length, "count")
        .on(
            pace(Settings.millis("redeploy"), "pace"),
            http("deploy")
                .put(session -> route + (1 + session.getInt("count") % versions))
                .header("Authorization", "Bearer " + Settings.adminToken())
                .body(StringBody(session -> Stamped.deployRequest(1 + session.getInt("count"))))
                .check(status().is(200)));
  }

  private static int sameRevision(JsonNode orders, Session session) {
    Referee.ordersEveryTank(orders, session);
    int stamp = orders.get(0).path("targetX").asInt();
    Replies.require(
        !session.contains("verdict") || session.getInt("verdict") == stamp,
        "the match moved to another revision");
    return stamp;
  }

  private static int noOrders(JsonNode orders, Session session) {
    Replies.require(orders.isEmpty(), "a strategy that spins gave orders");
    return 0;
  }
}
