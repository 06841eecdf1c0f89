package veteran;

import java.util.BitSet;
import java.util.List;
import org.gismohost.api.Terrain.Cell;

/**
 * The price of crossing each cell. Forest hides a tank, so it is cheap even where it is watched.
 */
final class Chart {
  static final byte IMPASSABLE = 0;
  static final byte PREFERRED = 1;
  static final byte FOREST = 2;
  static final byte OPEN = 3;
  static final byte WATCHED = 50;
  static final byte ASTRAY = 80;

  private final Area area;
  private final byte[] prices;

  private Chart(Area area, byte[] prices) {
    this.area = area;
    this.prices = prices;
  }

  /** Sets of cells, here and below, are indexed by {@link Area#indexOf}. */
  static Chart of(Survey survey, Area area, BitSet watched) {
    byte[] prices = new byte[area.places()];
    for (int y = area.top(); y <= area.bottom(); y++) {
      for (int x = area.left(); x <= area.right(); x++) {
        int cell = area.indexOf(x, y);
        prices[cell] =
            switch (survey.at(x, y)) {
              case FOREST -> FOREST;
              case PLAIN -> watched.get(cell) ? WATCHED : OPEN;
              case WATER, MOUNTAIN -> IMPASSABLE;
            };
      }
    }
    return new Chart(area, prices);
  }

  /** This chart with some cells at the lowest price. */
  Chart preferring(BitSet cells) {
    byte[] changed = prices.clone();
    cells.stream().filter(i -> prices[i] != IMPASSABLE).forEach(i -> changed[i] = PREFERRED);
    return new Chart(area, changed);
  }

  /** This chart with the highest price on all ground that is not near a trail. */
  Chart near(List<Cell> trail, int reach) {
    byte[] corridor = new byte[prices.length];
    for (int cell = 0; cell < prices.length; cell++) {
      corridor[cell] = prices[cell] == IMPASSABLE ? IMPASSABLE : ASTRAY;
    }
    for (Cell cell : trail) {
      Area near = Area.around(cell, reach).within(area);
      for (int y = near.top(); y <= near.bottom(); y++) {
        int row = area.indexOf(near.left(), y);
        System.arraycopy(prices, row, corridor, row, near.width());
      }
    }
    return new Chart(area, corridor);
  }

  Area area() {
    return area;
  }

  int price(int cell) {
    return prices[cell];
  }

  int price(int x, int y) {
    return area.contains(x, y) ? prices[area.indexOf(x, y)] : IMPASSABLE;
  }
}
