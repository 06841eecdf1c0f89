package org.gismohost.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.gismohost.cli.Cli;
import org.gismohost.testing.Caller;
import org.gismohost.testing.HostProcess;
import org.gismohost.testing.Marked;
import org.gismohost.testing.Views;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three real processes on loopback. Starting them is slow, so one story covers it all. */
class ClusterTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final List<String> ALL_LIVE = List.of("live", "live", "live");

  @TempDir Path folder;

  private final List<String> addresses = new ArrayList<>();
  private final List<HostProcess> started = new ArrayList<>();

  @AfterEach
  void killAll() {
    started.forEach(HostProcess::close);
  }

  @Test
  void aClusterNeedsASharedSecret() throws Exception {
    Files.writeString(
        folder.resolve("gismo.yaml"),
        "cluster: {addr: '127.0.0.1:5701', members: ['127.0.0.1:5701']}\n");
    Cli.Result result = Cli.run(folder, "serve", "--addr", "127.0.0.1:0");
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("GISMO_SECRET");
  }

  @Test
  void matchesAndDeploysOutliveTheirNodes() throws Exception {
    for (int i = 0; i < 3; i++) {
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        addresses.add("127.0.0.1:" + free.getLocalPort());
      }
    }
    HostProcess a = start(0);
    HostProcess b = start(1);
    succeed(a.admin("deploy", "v1", "Marked.java", "--param", "mark=1"));
    succeed(b.admin("deploy", "v1", largeStrategy().toString(), "--param", "mark=2"));
    assertThat(Marked.current(a.agent("v1"))).isEqualTo(2);

    HostProcess c = start(2);
    assertThat(Marked.current(c.agent("v1"))).as("a late node has the deploy").isEqualTo(2);
    awaitStates("v1", ALL_LIVE, a, b, c);
    awaitStates("only0", List.of("live", "absent", "absent"), a);
    succeed(c.admin("rollback", "v1"));
    succeed(c.admin("lock", "v1"));
    assertThat(Marked.current(b.agent("v1"))).isEqualTo(1);
    assertThat(a.admin("deploy", "v1", "Marked.java", "--param", "mark=3").err())
        .contains("v1 is locked");

    anyNodeReachesTheOneSeat(a, b, c);
    aFrozenNodesMatchGoesOn(c, a, b);
    awaitStates("v1", ALL_LIVE, a, b, c);
    aStoppedNodeCostsNoImpulse(c, a, b);
    awaitStates("v1", List.of("live", "live"), a, b);
    c = start(2);
    awaitStates("v1", ALL_LIVE, a, b, c);
    aKilledNodesMatchGoesOn(a, b, c);
    awaitStates("v1", List.of("live", "live", "down"), b, c);
  }

  private void anyNodeReachesTheOneSeat(HostProcess... nodes) {
    // A first call that loads classes on a busy machine can look like a dead node.
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              for (HostProcess owner : nodes) {
                Caller session = owner.agent("v1").initialize();
                for (int impulse = 1; impulse <= 9; impulse++) {
                  assertThat(Marked.decisions(play(session, impulse, nodes))).isEqualTo(impulse);
                }
                session.at(nodes[1].url("v1")).end();
                await()
                    .until(
                        () ->
                            session
                                    .at(nodes[2].url("v1"))
                                    .offer(Views.oneTank("m", 1, 1))
                                    .statusCode()
                                == 404);
              }
            });
  }

  private void aFrozenNodesMatchGoesOn(HostProcess owner, HostProcess... others) throws Exception {
    Caller session = owner.agent("v1").initialize();
    play(session, 1, others);
    owner.signal("STOP");
    playsOnAtOneHeir(session, others);
    owner.signal("CONT");
    session.at(others[0].url("v1")).end();
  }

  private void aStoppedNodeCostsNoImpulse(HostProcess owner, HostProcess... others)
      throws Exception {
    Caller waiting = owner.agent("v1").initialize().at(others[0].url("v1"));
    Caller playing = owner.agent("v1").initialize();
    waiting.show(Views.oneTank("m", 1, 1));
    owner.signal("TERM");
    for (int impulse = 1; owner.process().process().isAlive(); impulse++) {
      assertThat(Marked.mark(play(playing, impulse, others)))
          .as("impulse %d", impulse)
          .isEqualTo(1);
    }
    assertThat(Marked.mark(waiting.orders("m", 1)))
        .as("orders for a view that was handed over")
        .isEqualTo(1);
  }

  private void aKilledNodesMatchGoesOn(HostProcess owner, HostProcess... others) {
    Caller session = owner.agent("v1").initialize();
    play(session, 1, others);
    owner.close();
    playsOnAtOneHeir(session, others);
    succeed(others[0].admin("unlock", "v1"));
    succeed(others[1].admin("deploy", "v1", "Marked.java", "--param", "mark=4"));
    assertThat(Marked.current(others[0].agent("v1"))).isEqualTo(4);
  }

  /** The heir's count of decisions shows that both fronts chose it, from the first impulse on. */
  private void playsOnAtOneHeir(Caller session, HostProcess... fronts) {
    for (int impulse = 2; impulse <= 12; impulse++) {
      JsonNode orders = play(session, impulse, fronts);
      assertThat(Marked.mark(orders)).isEqualTo(1);
      assertThat(Marked.decisions(orders)).isEqualTo(impulse - 1);
    }
  }

  /** As a load balancer with no stickiness would: each call goes to the next node. */
  private static JsonNode play(Caller session, int impulse, HostProcess... nodes) {
    session.at(nodes[impulse % nodes.length].url("v1")).show(Views.oneTank("m", impulse, 1));
    return session.at(nodes[(impulse + 1) % nodes.length].url("v1")).orders("m", impulse);
  }

  private static void awaitStates(String version, List<String> states, HostProcess... nodes) {
    for (HostProcess node : nodes) {
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> assertThat(states(node, version)).containsExactlyInAnyOrderElementsOf(states));
    }
  }

  private static List<String> states(HostProcess node, String version) {
    return node.admin("versions", "--json")
        .json()
        .valueStream()
        .filter(report -> report.path("name").asText().equals(version))
        .flatMap(report -> report.path("nodes").findValuesAsText("state").stream())
        .toList();
  }

  /** It does not compress, and so travels between nodes in several pieces. */
  private Path largeStrategy() throws Exception {
    Path strategy = Files.createDirectories(folder.resolve("large"));
    Files.writeString(strategy.resolve("Marked.java"), Marked.source(0));
    byte[] table = new byte[2_500_000];
    new Random(1).nextBytes(table);
    Files.write(strategy.resolve("table.bin"), table);
    return strategy;
  }

  private HostProcess start(int index) throws Exception {
    Path home = Files.createDirectories(folder.resolve("node" + index));
    Files.writeString(home.resolve("Marked.java"), Marked.source(0));
    Files.writeString(
        home.resolve("gismo.yaml"),
        """
        drain: 0s
        versions: {base: {strategy: hold}, only%d: {strategy: hold}}
        cluster: {addr: '%s', members: ['%s']}
        """
            .formatted(index, addresses.get(index), String.join("', '", addresses)));
    HostProcess node =
        new HostProcess(
            home, List.of("-Xmx256m", "-XX:+UseSerialGC"), Map.of("GISMO_SECRET", "s".repeat(32)));
    started.add(node);
    node.url("base");
    return node;
  }

  private static void succeed(Cli.Result result) {
    assertThat(result.exit()).as(result.err()).isZero();
  }
}
