package org.gismohost.host;

import java.time.Instant;

/**
 * The latest occurrence of one fault or illegal order of a version.
 *
 * @param stackTrace the strategy's own frames, or nothing
 * @param count how often the revision has done the same
 */
public record RecentFault(
    Instant time,
    String revision,
    String matchId,
    int impulse,
    String kind,
    String message,
    String stackTrace,
    long count) {}
