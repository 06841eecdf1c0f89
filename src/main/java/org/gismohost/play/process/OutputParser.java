package org.gismohost.play.process;

import java.util.List;

/** Picks what an agent says and thinks out of its stdout. One instance reads one process. */
@FunctionalInterface
public interface OutputParser {
  /** The texts that a line completes. A line of an unexpected shape gives none. */
  List<String> parseLine(String line);

  /** The texts that were still being joined when the output ended. */
  default List<String> finish() {
    return List.of();
  }
}
