package org.gismohost.play.driver;

import org.jspecify.annotations.Nullable;

/** The tokens that a request cost. A count is null if the provider did not report it. */
public record Usage(@Nullable Long inputTokens, @Nullable Long outputTokens) {}
