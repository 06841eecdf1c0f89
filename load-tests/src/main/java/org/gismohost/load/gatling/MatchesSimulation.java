package org.gismohost.load.gatling;

import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.gatling.javaapi.core.Simulation;

/** Whole matches by the clock, against any agents. */
public final class MatchesSimulation extends Simulation {
  public MatchesSimulation() {
    // Another agent is free to leave tanks without orders.
    Referee.OrderRule rule =
        Settings.flag("ownHost") ? Referee::ordersEveryTank : (orders, session) -> orders.size();
    Referee referee =
        new Referee(
            "",
            Settings.list("urls"),
            Settings.millis("period"),
            Settings.number("impulses"),
            rule);
    setUp(
            scenario("Seats")
                .exec(referee.match())
                .injectOpen(
                    rampUsers(2 * Settings.number("matches")).during(Settings.millis("ramp"))))
        .protocols(Referee.protocol())
        .assertions(Referee.assertions(referee));
  }
}
