package org.gismohost.cli;

import picocli.CommandLine.Option;

/** The {@code --json} option. */
final class JsonOption {
  @Option(names = "--json", description = "Print one JSON value and nothing else.")
  private boolean enabled;

  boolean enabled() {
    return enabled;
  }
}
