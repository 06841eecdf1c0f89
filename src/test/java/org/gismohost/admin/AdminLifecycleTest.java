package org.gismohost.admin;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.gismohost.cli.TestHost;
import org.gismohost.runtime.Fixtures;
import org.gismohost.testing.Caller;
import org.gismohost.testing.TestCertificate;
import org.gismohost.testing.Views;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The admin port and its jobs, beside the rest of a host's life. */
class AdminLifecycleTest {
  private static final String CONFIG = "versions: { v1: { strategy: hold } }";
  private static final String MATCH = "{\"kind\":\"match\",\"players\":[\"bot\",\"v1\"]}";

  @TempDir Path folder;

  @Test
  void aJobSharesNoStaticFieldWithLiveMatches() {
    try (TestHost host = TestHost.start(folder, CONFIG)) {
      Admin admin = Admin.of(host);
      String decide =
          "if (view.matchId().startsWith(\"local-\")) local = true; else if (local) throw new Error();";
      admin.upload("bot", Fixtures.source("static boolean local;", decide)).ok();
      admin.awaitEnd(admin.send("POST", "jobs", MATCH).ok());

      Caller.of(host.url() + "/bot").initialize().play(Views.oneTank("rated", 1, 7));

      JsonNode report = admin.get("versions/bot").ok();
      assertThat(report.get("decisions").asInt()).isOne();
      assertThat(report.get("faults").asInt()).isZero();
    }
  }

  @Test
  void queuedJobsOutliveARestartOnTheRevisionThatTheyStartedWith() throws IOException {
    Path gate = Files.createFile(folder.resolve("gate"));
    String dawdles =
        "if (view.matchId().startsWith(\"local-\") && new java.io.File(\"%s\").exists()) java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);"
            .formatted(gate.toString().replace("\\", "/"));
    try (TestHost host = TestHost.start(folder, CONFIG)) {
      Admin admin = Admin.of(host);
      JsonNode revision = admin.upload("bot", Fixtures.source("", dawdles)).ok().get("revision");
      admin.send("POST", "jobs", MATCH).ok();
      admin.send("POST", "jobs", MATCH).ok();
      JsonNode last =
          admin
              .send(
                  "POST",
                  "jobs",
                  "{\"kind\":\"tournament\",\"players\":[\"bot\",\"v1\"],\"pairs\":1}")
              .ok();
      admin.deploy("bot", Map.of("strategy", "random")).ok();
      assertThat(admin.state(last)).isEqualTo("queued");
      host.close();
      Files.delete(gate);

      host.restart();

      admin.get("jobs").ok().get("items").forEach(admin::awaitEnd);
      JsonNode games = admin.get("games").ok().get("items");
      assertThat(games).hasSize(4).allMatch(game -> game.findValues("revision").contains(revision));
    }
  }

  @Test
  void aRenewedCertificateIsServedWithoutARestart() throws Exception {
    TestCertificate old = TestCertificate.create(folder.resolve("tls"));
    TestCertificate renewed = TestCertificate.create(folder.resolve("renewed"));
    String tls = "\nadmin: { tls: { cert: tls/cert.pem, key: tls/key.pem } }";
    try (TestHost host = TestHost.start(folder, CONFIG + tls)) {
      assertThat(status(host, old)).isEqualTo(200);

      Files.copy(renewed.files().cert(), old.files().cert(), REPLACE_EXISTING);
      Files.copy(renewed.files().key(), old.files().key(), REPLACE_EXISTING);

      await()
          .ignoreExceptionsInstanceOf(IOException.class)
          .until(() -> status(host, renewed) == 200);
      assertThatThrownBy(() -> status(host, old)).isInstanceOf(IOException.class);
    }
  }

  private static int status(TestHost host, TestCertificate trusted)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(host.adminUrl() + "/metrics"))
            .header("Authorization", "Bearer " + host.token())
            .build();
    HttpClient client = HttpClient.newBuilder().sslContext(trusted.trust()).build();
    return client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }
}
