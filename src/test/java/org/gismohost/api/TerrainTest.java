package org.gismohost.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.gismohost.api.Terrain.Cell;
import org.junit.jupiter.api.Test;

class TerrainTest {
  @Property(seed = "1", tries = 200)
  void answersAsAPlainMapOfCellsWould(@ForAll long seed) {
    Random random = new Random(seed);
    int reach = 1 << random.nextInt(2, 12);
    Map<Cell, TerrainType> cells = new HashMap<>();
    Terrain.Builder builder = Terrain.builder();
    for (int left = random.nextInt(400); left > 0; left--) {
      Cell cell = new Cell(random.nextInt(-reach, reach), random.nextInt(-reach, reach));
      cells.put(cell, TerrainType.fromWire(random.nextInt(4)));
      builder.set(cell.x(), cell.y(), cells.get(cell));
    }
    Terrain terrain = builder.build();

    cells.forEach((cell, type) -> assertThat(terrain.at(cell.x(), cell.y())).isEqualTo(type));
    List<Cell> forest =
        cells.keySet().stream()
            .filter(cell -> cells.get(cell) == TerrainType.FOREST)
            .sorted(Comparator.comparing(Cell::y).thenComparing(Cell::x))
            .toList();
    assertThat(terrain.cells(TerrainType.FOREST)).isEqualTo(forest);
    for (int probe = 0; probe < 20; probe++) {
      int x = random.nextInt(-reach, reach);
      int y = random.nextInt(-reach, reach);
      assertThat(terrain.at(x, y)).isEqualTo(cells.getOrDefault(new Cell(x, y), TerrainType.PLAIN));
      assertThat(terrain.nearest(TerrainType.FOREST, x, y))
          .isEqualTo(
              forest.stream()
                  .min(
                      Comparator.comparing(
                          cell -> Math.pow(cell.x() - x, 2) + Math.pow(cell.y() - y, 2))));
    }
  }

  @Test
  void takesCellsAtTheEndsOfTheIntegers() {
    int far = Integer.MAX_VALUE;
    Terrain terrain =
        Terrain.builder()
            .set(far, far, TerrainType.WATER)
            .set(-far - 1, -far - 1, TerrainType.WATER)
            .build();
    assertThat(terrain.nearest(TerrainType.WATER, far, 0)).contains(new Cell(far, far));
    assertThat(terrain.nearest(TerrainType.WATER, -far, 0)).contains(new Cell(-far - 1, -far - 1));
  }

  @Test
  void mapsAreEqualByTheirCellsAlone() {
    Terrain one =
        Terrain.builder().set(1, 1, TerrainType.FOREST).set(90, 90, TerrainType.PLAIN).build();
    assertThat(one).isEqualTo(Terrain.builder().set(1, 1, TerrainType.FOREST).build());
    assertThat(one).isNotEqualTo(Terrain.builder().set(9, 1, TerrainType.FOREST).build());
  }

  @Test
  void cellsOfAFullMapAllHashDifferently() {
    IntStream hashes =
        IntStream.range(0, 1 << 16).map(i -> new Terrain.Cell(i / 256, i % 256).hashCode());

    assertThat(hashes.distinct().count()).isEqualTo(1 << 16);
  }

  @Test
  void plainCellsCannotBeListed() {
    assertThatThrownBy(() -> Terrain.empty().cells(TerrainType.PLAIN))
        .hasMessageContaining("at(x, y)");
  }
}
