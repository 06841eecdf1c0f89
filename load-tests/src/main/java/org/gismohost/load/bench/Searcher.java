package org.gismohost.load.bench;

import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.gismohost.api.Heading;
import org.gismohost.api.MatchContext;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;

/**
 * A strategy that spends all its time in the search that its param names. With no tank it spins.
 */
public final class Searcher implements Strategy {
  private static final int SIDE = 256;
  private static final int DEPTH = 7;
  private static final int BLURS = 8;
  private static final Heading[] HEADINGS = Heading.values();

  private final int[] costs = new int[SIDE * SIDE];
  private String search = "";
  private Terrain terrain = Terrain.empty();

  @Override
  public void start(MatchContext context) {
    search = context.params().getOrDefault("search", "paths");
  }

  @Override
  public List<TankOrder> decide(StateView view) {
    terrain = view.terrain();
    while (view.ownTanks().isEmpty()) {
      Thread.onSpinWait();
    }
    TankView tank = view.ownTanks().get(0);
    TankView enemy = view.visibleTanks().get(0);
    int score =
        switch (search) {
          case "paths" -> paths(tank, enemy);
          case "lookahead" ->
              lookahead(tank.x(), tank.y(), enemy.x(), enemy.y(), DEPTH, -SIDE * SIDE, SIDE * SIDE);
          case "influence" -> influence(view.visibleTanks(), tank);
          default -> throw new IllegalArgumentException("There is no search " + search);
        };
    return List.of(TankOrder.builder(tank).aim(HEADINGS[score & 7]).build());
  }

  /** Dijkstra's search: loops, arrays, and calls into the API and the JDK. */
  private int paths(TankView from, TankView to) {
    Arrays.fill(costs, Integer.MAX_VALUE);
    PriorityQueue<Long> open = new PriorityQueue<>();
    reach(open, from.x(), from.y(), 0);
    int goal = to.y() * SIDE + to.x();
    while (!open.isEmpty()) {
      long next = open.remove();
      int cell = (int) next;
      int cost = (int) (next >> 32);
      if (cell == goal) {
        return cost;
      }
      for (int way = 0; way < HEADINGS.length && cost == costs[cell]; way++) {
        int x = cell % SIDE + HEADINGS[way].dx();
        int y = cell / SIDE + HEADINGS[way].dy();
        if (x >= 0 && x < SIDE && y >= 0 && y < SIDE) {
          reach(open, x, y, cost + 2 + way % 2 + roughness(x, y));
        }
      }
    }
    return -1;
  }

  private void reach(PriorityQueue<Long> open, int x, int y, int cost) {
    int cell = y * SIDE + x;
    if (cost < costs[cell]) {
      costs[cell] = cost;
      open.add((long) cost << 32 | cell);
    }
  }

  /** Alpha-beta over the moves of two tanks: recursion, and many small calls. */
  private int lookahead(int x, int y, int otherX, int otherY, int depth, int alpha, int beta) {
    if (depth == 0) {
      return roughness(x, y) - roughness(otherX, otherY) - distance(x - otherX, y - otherY);
    }
    int best = alpha;
    for (int way = 0; way < HEADINGS.length && best < beta; way++) {
      int nextX = x + HEADINGS[way].dx();
      int nextY = y + HEADINGS[way].dy();
      best = Math.max(best, -lookahead(otherX, otherY, nextX, nextY, depth - 1, -beta, -best));
    }
    return best;
  }

  /** Blurs a map of threats: tight numeric loops, which are the worst case for a checkpoint. */
  private int influence(List<TankView> enemies, TankView tank) {
    Arrays.fill(costs, 0);
    enemies.forEach(enemy -> costs[enemy.y() * SIDE + enemy.x()] = 1 << 24);
    int[] blurred = new int[costs.length];
    for (int pass = 0; pass < BLURS; pass++) {
      blur(costs, blurred);
      blur(blurred, costs);
    }
    return costs[tank.y() * SIDE + tank.x()];
  }

  private static void blur(int[] from, int[] to) {
    for (int cell = SIDE; cell < from.length - SIDE; cell++) {
      to[cell] = (from[cell - 1] + from[cell + 1] + from[cell - SIDE] + from[cell + SIDE]) >> 2;
    }
  }

  private int roughness(int x, int y) {
    return 4 * terrain.at(x, y).ordinal();
  }

  private static int distance(int dx, int dy) {
    return Math.max(Math.abs(dx), Math.abs(dy));
  }
}
