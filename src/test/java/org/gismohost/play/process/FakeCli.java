package org.gismohost.play.process;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Shell scripts that stand in for agent CLIs. */
public final class FakeCli {
  private FakeCli() {}

  /** Installs one, and gives an environment whose PATH holds only that folder. */
  public static Map<String, String> install(Path folder, String name, String script) {
    assumeTrue(Files.isExecutable(Path.of("/bin/sh")), "needs /bin/sh");
    try {
      Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script + "\n")
          .toFile()
          .setExecutable(true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Map.of("PATH", folder.toString());
  }
}
