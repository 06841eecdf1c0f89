package org.gismohost.api;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * What one side knows at one impulse. It does not tell the size of the field, where shots fell, or
 * where an enemy that is out of sight has gone.
 *
 * @param matchId the referee's name for the match; both sides see the same one
 * @param impulse the number of this turn
 * @param terrain the whole map, which never changes and is the same for both sides
 * @param ownTanks all of your living tanks
 * @param visibleTanks the enemy tanks that are in sight now
 * @param blockhouses your own blockhouse, and the enemy's while it is in sight
 */
public record StateView(
    String matchId,
    int impulse,
    Terrain terrain,
    List<TankView> ownTanks,
    List<TankView> visibleTanks,
    List<BlockhouseView> blockhouses) {

  /** Copies the lists, so that later changes to them do not show in the view. */
  public StateView {
    requireNonNull(matchId, "matchId");
    requireNonNull(terrain, "terrain");
    ownTanks = List.copyOf(ownTanks);
    visibleTanks = List.copyOf(visibleTanks);
    blockhouses = List.copyOf(blockhouses);
  }
}
