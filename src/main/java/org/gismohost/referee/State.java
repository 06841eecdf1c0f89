package org.gismohost.referee;

import java.util.List;
import org.gismohost.api.BlockhouseView;
import org.gismohost.api.TankView;

/**
 * The units of both sides, without the fog of war.
 *
 * @param tanks the living tanks, in the order of the set-up
 * @param blockhouses all of them, even one that has just been destroyed
 */
public record State(List<TankView> tanks, List<BlockhouseView> blockhouses) {
  public State {
    tanks = List.copyOf(tanks);
    blockhouses = List.copyOf(blockhouses);
  }
}
