package org.gismohost.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The JSON Schemas of the three tools, by tool name. */
public final class ToolSchemas {
  private ToolSchemas() {}

  public static String input(String tool) {
    return read(tool + ".input.json");
  }

  public static String output(String tool) {
    // The result of get_state is its arguments.
    return tool.equals("get_state") ? input(tool) : read(tool + ".output.json");
  }

  private static String read(String resource) {
    try (InputStream in = ToolSchemas.class.getResourceAsStream(resource)) {
      return new String(requireNonNull(in, resource).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
