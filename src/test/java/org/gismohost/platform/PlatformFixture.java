package org.gismohost.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.gismohost.cli.Cli;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code gismo platform} against a stub, and fails any test that broke the contract. */
abstract class PlatformFixture {
  static final String TOKEN = "gismo_pat_" + "t".repeat(900);

  @TempDir Path folder;
  final StubPlatform stub = new StubPlatform();
  final Map<String, String> env =
      new HashMap<>(Map.of("GISMO_API_URL", stub.url(), "GISMO_API_TOKEN", TOKEN));

  @AfterEach
  void theContractWasKept() {
    stub.close();
    assertThat(stub.violations).isEmpty();
  }

  Cli.Result run(int exit, String... args) {
    Cli.Result result =
        Cli.run(
            folder,
            env,
            Stream.concat(Stream.of("platform"), Stream.of(args)).toArray(String[]::new));
    assertThat(result.exit()).as("%s%s", result.err(), stub.violations).isEqualTo(exit);
    assertThat(result.out() + result.err()).doesNotContain("gismo_pat_");
    return result;
  }
}
