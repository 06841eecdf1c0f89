package org.gismohost.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gismohost.cli.Cli;
import org.gismohost.replay.ReplayReader;
import org.gismohost.replay.Turn;
import org.gismohost.testing.GismoProcess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The local referee against a real host, in a process of its own. */
class HostedMatchTest {
  @TempDir static Path dir;
  private static GismoProcess host;
  private static String url;

  @BeforeAll
  static void serve() throws IOException {
    Skirmish.writeTo(dir);
    String command =
        "serve random --seed=5 --addr=127.0.0.1:0 --admin-addr=127.0.0.1:0 --data=data";
    host = GismoProcess.start(dir, command.split(" "));
    url = host.awaitOutput("http://127\\.0\\.0\\.1:\\d+/v1\\b").group();
  }

  @AfterAll
  static void stop() {
    host.close();
  }

  @Test
  void aStrategyPlaysTheSameMatchLocallyAndAtItsUrl() {
    List<Object> local = play("random,seed=5", "random,seed=5", 1);
    assertThat(local).hasSizeGreaterThan(20);
    assertThat(play(url, url, 1)).isEqualTo(local);
    assertThat(play("random,seed=6", "random,seed=5", 1)).isNotEqualTo(local);
  }

  @Test
  void theHostsRecordingRerunsWithoutADifference() throws IOException {
    play("hold", url, 77);
    await().ignoreExceptions().until(() -> Files.readString(recording()).contains("\"end\""));
    String file = recording().toString();
    assertThat(Cli.run(dir, "replay", "rerun", file, "random,seed=5").out()).contains("same as v1");
    assertThat(Cli.run(dir, "replay", "rerun", file, "random").exit()).isOne();
  }

  @Test
  void anArenaRunsInTheDataFolderOfAHost() {
    Cli.Result run =
        Cli.run(dir, "arena", "hold", "random", "--pairs=1", "--rules=small.yaml", "--data=data");
    assertThat(run.out()).as(run.err()).startsWith("2 games");
  }

  /** Every view and order of a match, and its result. */
  private static List<Object> play(String first, String second, int seed) {
    Cli.run(
        dir, "match", first, second, "--seed=" + seed, "--rules=small.yaml", "--replay=m.jsonl");
    List<Object> course = new ArrayList<>();
    try (ReplayReader reader = ReplayReader.open(dir.resolve("m.jsonl"))) {
      for (var next = reader.next(); next.isPresent(); next = reader.next()) {
        for (Turn turn : next.get().turns()) {
          course.add(List.of(turn.view(), turn.orders()));
        }
      }
      course.add(reader.finish());
    }
    return course;
  }

  private static Path recording() throws IOException {
    try (Stream<Path> files = Files.list(dir.resolve("data/recordings"))) {
      return files.filter(HostedMatchTest::isOfMatch77).findFirst().orElseThrow();
    }
  }

  private static boolean isOfMatch77(Path file) {
    try (ReplayReader reader = ReplayReader.open(file)) {
      return reader.header().matchId().equals("local-77");
    }
  }
}
