package veteran;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.gismohost.api.Heading;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.api.Terrain.Cell;
import org.gismohost.api.TerrainType;

/**
 * The way to a goal, in two legs: unseen to the best post from which to shell it, and from there
 * right up to it. Defenders are expected in the forests nearest to the goal.
 */
final class Approach {
  private static final int CORRIDOR = 6;
  private static final int HIDEOUT_RADIUS = 10;
  private static final int WATCH_RANGE = TankView.GUN_RANGE + 10;
  private static final int POST_RANGE = TankView.GUN_RANGE - 5;

  /** The cost of standing in full view for a siege with no misses, in a route's units. */
  private static final int SIEGE_COST = 400;

  /** Misses cost rounds even where nobody shoots back: this much, next to being in full view. */
  private static final double WASTE = 0.7;

  /** How many of the 25 cells around a post must have a line of fire. */
  private static final int ROOM = 14;

  private final Terrain terrain;
  private final Area area;
  private final Cell goal;
  private final BitSet watched = new BitSet();
  private final BitSet inLine = new BitSet();
  private final Chart chart;
  private Route leg;

  Approach(Terrain terrain, Area area, Cell goal, List<TankView> tanks) {
    this.terrain = terrain;
    this.area = area;
    this.goal = goal;
    Survey survey = new Survey(terrain, area);
    Sight.sweep(survey, area, goal, POST_RANGE, (x, y) -> mark(inLine, x, y));
    for (Cell watcher : likelyDefenders()) {
      Sight.sweep(survey, area, watcher, WATCH_RANGE, (x, y) -> mark(watched, x, y));
    }
    chart = Chart.of(survey, area, watched);
    Route fromHere = new Route(chart, Sight.cellOf(tanks.get(0)));
    Cell post = bestPost(fromHere);
    // All tanks keep near the first one's trail, or they might part round a hill.
    leg = new Route(chart.near(fromHere.trailFrom(post), CORRIDOR), post);
  }

  Cell goal() {
    return goal;
  }

  Area area() {
    return area;
  }

  /** The leg that the tanks are on now. */
  Route route(List<TankView> tanks) {
    Cell end = leg.goal();
    if (!end.equals(goal) && tanks.stream().anyMatch(t -> t.distanceTo(end.x(), end.y()) < 2)) {
      leg = new Route(chart.preferring(inLine), goal);
    }
    return leg;
  }

  private List<Cell> likelyDefenders() {
    List<Cell> defenders = new ArrayList<>();
    Cell hideout = terrain.nearest(TerrainType.FOREST, goal.x(), goal.y()).orElse(goal);
    defenders.add(hideout);
    for (Heading way : List.of(Heading.NE, Heading.SE, Heading.SW, Heading.NW)) {
      defenders.add(
          new Cell(
              hideout.x() + way.dx() * HIDEOUT_RADIUS, hideout.y() + way.dy() * HIDEOUT_RADIUS));
    }
    return defenders;
  }

  /** Weighs the danger on the way against the danger of standing there until the goal falls. */
  private Cell bestPost(Route fromHere) {
    Cell best = goal;
    double least = Double.POSITIVE_INFINITY;
    for (int index = inLine.nextSetBit(0); index >= 0; index = inLine.nextSetBit(index + 1)) {
      Cell post = area.cellAt(index);
      double exposure = !watched.get(index) ? 0 : Sight.isForest(terrain, post) ? 0.5 : 1;
      double stay = SIEGE_COST * (WASTE + exposure) / Gunnery.chanceAt(Sight.distance(post, goal));
      int way = fromHere.costFrom(post.x(), post.y());
      if (way != Route.UNREACHABLE && way + stay < least && hasRoom(post)) {
        best = post;
        least = way + stay;
      }
    }
    return best;
  }

  /** Whether the other tanks would have a line of fire too. */
  private boolean hasRoom(Cell post) {
    Area near = Area.around(post, 2).within(area);
    int free = 0;
    for (int y = near.top(); y <= near.bottom(); y++) {
      for (int x = near.left(); x <= near.right(); x++) {
        free += inLine.get(area.indexOf(x, y)) && chart.price(x, y) != Chart.IMPASSABLE ? 1 : 0;
      }
    }
    return free >= ROOM;
  }

  private void mark(BitSet cells, int x, int y) {
    if (area.contains(x, y)) {
      cells.set(area.indexOf(x, y));
    }
  }
}
