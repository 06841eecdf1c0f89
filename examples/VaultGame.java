import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.gismohost.play.Action;
import org.gismohost.play.ActionDefinition;
import org.gismohost.play.ActionDefinition.Params;
import org.gismohost.play.AgentEnvironment;
import org.gismohost.play.Cell;
import org.gismohost.play.Environment;
import org.gismohost.play.EnvironmentFactory;
import org.gismohost.play.Reducer;
import org.gismohost.play.Status;
import org.gismohost.play.View;

/**
 * A little game of its own: fetch the key and open the vault before the lamp burns out. Try it with
 * {@code gismo play eval random --module examples/VaultGame.java}.
 */
public class VaultGame implements EnvironmentFactory {
  record Level(int size, int moves) {}

  record State(Level level, Cell player, Cell key, boolean hasKey, boolean open, int used) {
    Cell vault() {
      return new Cell(level.size() - 1, level.size() - 1);
    }
  }

  @Override
  public Environment create(OptionalLong seed) {
    return AgentEnvironment.builder(new Rules(), new Level(3, 12))
        .seed(seed.orElse(1))
        .briefing("You are @. Fetch the key (k), go to the vault (V) and unlock it in time.")
        .actionIds(List.of("walk", "take", "open"))
        .build();
  }

  static class Rules implements Reducer<Level, State> {
    @Override
    public State init(Level level, long seed) {
      // Any square but the first, where the player starts, and the last, where the vault is.
      int square = new SplittableRandom(seed).nextInt(1, level.size() * level.size() - 1);
      Cell key = new Cell(square % level.size(), square / level.size());
      return new State(level, new Cell(0, 0), key, false, false, 0);
    }

    @Override
    public State apply(State state, Action action) {
      View view = view(state);
      if (!view.enumerate(view.actions()).contains(action)) {
        throw new IllegalArgumentException(action + " is not on offer");
      }
      return new State(
          state.level(),
          action.id().equals("walk") ? new Cell(action.x(), action.y()) : state.player(),
          state.key(),
          state.hasKey() || action.id().equals("take"),
          action.id().equals("open"),
          state.used() + 1);
    }

    @Override
    public View view(State state) {
      int left = state.level().moves() - state.used();
      Status status = state.open() ? Status.WON : left == 0 ? Status.FAILED : Status.PLAYING;
      View.Builder view =
          View.builder(status)
              .field("grid", draw(state))
              .field("hasKey", state.hasKey())
              .field("maxActions", state.level().moves())
              .actionsUsed(state.used())
              .action(new ActionDefinition("walk", Params.XY, "Step to a neighbouring square"))
              .targetableCells(neighbours(state));
      if (!state.hasKey() && state.player().equals(state.key())) {
        view.action(new ActionDefinition("take", Params.NONE, "Pick up the key"));
      }
      if (state.hasKey() && state.player().equals(state.vault())) {
        view.action(new ActionDefinition("open", Params.NONE, "Unlock the vault"));
      }
      return view.build();
    }

    private static List<Cell> neighbours(State state) {
      int x = state.player().x();
      int y = state.player().y();
      return Stream.of(
              new Cell(x + 1, y), new Cell(x, y + 1), new Cell(x - 1, y), new Cell(x, y - 1))
          .filter(cell -> Math.min(cell.x(), cell.y()) >= 0)
          .filter(cell -> Math.max(cell.x(), cell.y()) < state.level().size())
          .toList();
    }

    private static String draw(State state) {
      StringBuilder grid = new StringBuilder();
      for (int y = 0; y < state.level().size(); y++) {
        for (int x = 0; x < state.level().size(); x++) {
          grid.append(symbol(state, new Cell(x, y)));
        }
        grid.append('\n');
      }
      return grid.toString();
    }

    private static char symbol(State state, Cell cell) {
      if (cell.equals(state.player())) {
        return '@';
      }
      if (cell.equals(state.vault())) {
        return 'V';
      }
      return cell.equals(state.key()) && !state.hasKey() ? 'k' : '.';
    }
  }
}
