package org.gismohost.replay;

import org.jspecify.annotations.Nullable;

/**
 * How a refereed match ended.
 *
 * @param winner the side, or null for a draw
 * @param pieces as they stood after the last impulse
 */
public record Finish(@Nullable Integer winner, String reason, Pieces pieces) {}
