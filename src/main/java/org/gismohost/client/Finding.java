package org.gismohost.client;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The outcome of one check of an agent. The detail is one line that is safe to print. */
public record Finding(String name, Status status, String detail) {
  /** Only {@code FAIL} makes the whole check fail. */
  public enum Status {
    PASS,
    WARN,
    FAIL,
    SKIP;

    @JsonValue
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The finding as a line of a table. */
  public String line() {
    return "%-4s  %-14s  %s".formatted(status, name, detail);
  }
}
