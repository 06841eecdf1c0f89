package org.gismohost.starter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.gismohost.cli.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
  @TempDir Path dir;

  @Test
  void theStarterPlaysAMatchAndCarriesTheApi() throws IOException {
    assertThat(Cli.run(dir, "init", "new/my agent").exit()).isZero();
    Path project = dir.resolve("new/my agent");

    Cli.Result match = Cli.run(project, "match", "@v1", "hold", "--seed", "1", "--json");

    assertThat(match.exit()).as(match.err()).isZero();
    assertThat(match.json().at("/players/0/faults").asInt(-1)).isZero();
    assertThat(match.json().at("/players/0/illegalOrders").asInt(-1)).isZero();
    assertThat(entries(project.resolve("lib/gismo-api.jar")))
        .contains("org/gismohost/api/Strategy.class", "org/gismohost/api/TankOrder$Builder.class")
        .allMatch(name -> name.startsWith("org/gismohost/api/"));
    assertThat(entries(project.resolve("lib/gismo-api-sources.jar")))
        .contains("org/gismohost/api/Strategy.java");
  }

  @Test
  void aFileInTheWayStopsItBeforeAnythingIsWritten() throws IOException {
    Files.writeString(dir.resolve("pom.xml"), "mine");

    Cli.Result result = Cli.run(dir, "init", ".");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("already has pom.xml, so nothing was written");
    assertThat(dir.toFile().list()).containsExactly("pom.xml");
    assertThat(dir.resolve("pom.xml")).hasContent("mine");
  }

  @Test
  void aFileWhereAFolderBelongsIsRefused() throws IOException {
    Files.writeString(dir.resolve("lib"), "mine");

    Cli.Result result = Cli.run(dir, "init", ".");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("lib is not a folder");
    assertThat(dir.toFile().list()).containsExactly("lib");
  }

  @Test
  void aRepositoryKeepsItsOwnReadme() throws IOException {
    Files.writeString(dir.resolve("README.md"), "mine");

    Cli.Result result = Cli.run(dir, "init", ".");

    assertThat(result.exit()).isZero();
    assertThat(result.out()).contains("pom.xml").doesNotContain("README.md");
    assertThat(dir.resolve("README.md")).hasContent("mine");
  }

  private static List<String> entries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
