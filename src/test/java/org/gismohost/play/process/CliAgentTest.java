package org.gismohost.play.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.gismohost.play.driver.Interruption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class CliAgentTest {
  private static final LaunchContext CONTEXT = LaunchContext.builder("u", "first").build();

  private final BlockingQueue<String> said = new LinkedBlockingQueue<>();
  @TempDir Path bin;

  private CliAgent.Builder agent(String script, Map<String, String> files) {
    Recipe recipe =
        Recipe.builder("fake", "fake", context -> new Recipe.Launch(List.of(), files)).build();
    return CliAgent.builder(recipe, CONTEXT)
        .env(FakeCli.install(bin, "fake", script))
        .onTranscript(said::add);
  }

  @Test
  void runsInItsOwnDirectoryWithNoInputAndCleansUp() throws IOException {
    CliAgent agent =
        agent(
                """
                /bin/cat
                echo "$PWD"
                i=0; while [ $i -lt 3000 ]; do printf '\\342\\202'; printf '\\254'; i=$((i+1)); done >&2
                echo ' end ' >&2
                /bin/cat a/b.txt
                exit 3""",
                Map.of("a/b.txt", "é without a newline"))
            .spawn();
    assertThat(agent.completion().join())
        .isEqualTo(new CliAgent.Exit(3, null, "€".repeat(1994) + " end"));
    assertThat(said).containsExactly(agent.workdir().toString(), "é without a newline");
    assertThat(agent.workdir()).doesNotExist();
    assertThat(agent.workdir().getFileName().toString()).startsWith("gaos-agent-");
  }

  @Test
  void keepsTheDirectoryIfAsked() throws IOException {
    CliAgent agent = agent("", Map.of("x", "y")).keepWorkdir(true).spawn();
    agent.completion().join();
    assertThat(agent.workdir().resolve("x")).hasContent("y");
    assertThat(new Workdir(agent.workdir()).remove()).isTrue();
  }

  @Test
  void aBadPathOrAMissingBinaryStartsNothing() {
    for (String path : List.of("", "../x", "a/../..", bin.resolve("x").toString())) {
      assertThatThrownBy(agent("echo ran", Map.of(path, ""))::spawn)
          .hasMessageContaining("relative path");
    }
    assertThatThrownBy(agent("echo ran", Map.of()).env(Map.of("PATH", ""))::spawn)
        .hasMessage("fake not found on PATH");
    assertThat(said).isEmpty();
  }

  @Test
  void stopKillsADescendantThatIgnoresSigterm() throws Exception {
    CliAgent agent =
        agent("/bin/sh -c 'trap \"\" TERM; echo pid $$; exec /bin/sleep 60' &\nwait", Map.of())
            .grace(Duration.ofMillis(100))
            .spawn();
    ProcessHandle stubborn =
        ProcessHandle.of(Long.parseLong(said.take().substring(4))).orElseThrow();
    assertThat(agent.interrupt("no").interruption()).isEqualTo(Interruption.UNSUPPORTED);
    assertThat(agent.child().isAlive()).isTrue();
    agent.stop();
    assertThat(agent.completion().join().signal()).isEqualTo("SIGTERM");
    // An orphan that nobody has reaped yet counts as alive, but has no command any more.
    await().until(() -> stubborn.info().command().isEmpty());
  }

  @Test
  void anInterruptResumesInTheSameDirectory() throws Exception {
    UUID session = UUID.randomUUID();
    String script = "echo \"$2 $3 $4 $PWD\"; [ $3 = --resume ] || exec /bin/sleep 60";
    CliAgent first =
        CliAgent.builder(
                Recipes.claude("m"), LaunchContext.builder("u", "first").sessionId(session).build())
            .env(FakeCli.install(bin, "claude", script))
            .onStdout(text -> said.add(text.strip()))
            .spawn();
    assertThat(said.take()).isEqualTo("first --session-id " + session + " " + first.workdir());
    var second = first.interrupt("second", () -> said.add("alive " + first.child().isAlive()));
    assertThat(second.interruption())
        .isEqualTo(new Interruption(Interruption.Mode.RESUME, true, true));
    second.process().completion().join();
    assertThat(first.workdir()).doesNotExist();
    second.process().interrupt("third").process().completion().join();
    String rest = " --resume " + session + " " + first.workdir();
    assertThat(said).containsExactly("alive false", "second" + rest, "third" + rest);
    assertThat(first.workdir()).doesNotExist();
  }

  @Test
  void aListenerThatThrowsFailsTheCompletionButBlocksNothing() throws IOException {
    CliAgent agent =
        agent("echo hello", Map.of())
            .onStdout(
                text -> {
                  throw new IllegalStateException("broken");
                })
            .spawn();
    assertThatThrownBy(agent.completion()::join).hasRootCauseMessage("broken");
    assertThat(agent.workdir()).doesNotExist();
  }
}
