package org.gismohost.play.driver;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;

/** The wait that a provider asks for. One of over a minute is not obeyed. */
final class RetryAfter {
  private static final Duration LONGEST = Duration.ofSeconds(60);

  private RetryAfter() {}

  static Optional<Duration> of(Map<String, String> headers, Instant now) {
    String after = headers.getOrDefault("retry-after", "").strip();
    return number(headers.getOrDefault("retry-after-ms", "").strip(), 1)
        .or(() -> number(after, 1000))
        .or(() -> until(after, now))
        .filter(wait -> !wait.isNegative() && wait.compareTo(LONGEST) <= 0);
  }

  private static Optional<Duration> number(String text, int millisInUnit) {
    return text.matches("-?\\d+(\\.\\d+)?")
        ? Optional.of(Duration.ofMillis(Math.round(Double.parseDouble(text) * millisInUnit)))
        : Optional.empty();
  }

  private static Optional<Duration> until(String date, Instant now) {
    try {
      return Optional.of(
          Duration.between(now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from)));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
