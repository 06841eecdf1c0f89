package org.gismohost.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The platform's published contracts. A test that asks for one is skipped without them. */
public final class Contracts {
  private Contracts() {}

  public static Path file(String name) {
    String folder = System.getProperty("gismo.contracts", "");
    assumeTrue(!folder.isEmpty(), "needs -Dgismo.contracts=DIR");
    return Path.of(folder, name);
  }

  public static JsonNode json(String name) {
    try {
      return Json.parse(Files.readString(file(name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
