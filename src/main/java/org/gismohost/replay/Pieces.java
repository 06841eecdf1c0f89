package org.gismohost.replay;

import java.util.List;
import org.gismohost.api.BlockhouseView;
import org.gismohost.api.TankView;

/** All that stands on the field at one moment, with no fog of war. */
public record Pieces(List<TankView> tanks, List<BlockhouseView> blockhouses) {
  public Pieces {
    tanks = List.copyOf(tanks);
    blockhouses = List.copyOf(blockhouses);
  }
}
