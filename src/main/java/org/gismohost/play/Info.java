package org.gismohost.play;

import org.jspecify.annotations.Nullable;

/**
 * The running account of an episode.
 *
 * @param actionsUsed the game's own budget counter, which may differ from {@code steps}
 * @param terminationReason null until the episode ends
 */
public record Info(
    long seed,
    int steps,
    double totalReward,
    Status status,
    @Nullable Integer stars,
    int actionsUsed,
    @Nullable TerminationReason terminationReason) {}
