package org.gismohost.play;

import java.util.List;
import java.util.Map;
import org.gismohost.play.ActionDefinition.Params;

/** A game for tests: reach square 3. Two actions earn three stars. */
public final class Race implements Reducer<Map<String, Object>, Race.State> {
  public static final Action ADVANCE = Action.of("advance");
  public static final Action JUMP = Action.indexed("jump", 2);
  public static final Action RESTART = Action.of("restart");

  public record State(int position, int used) {}

  public static AgentEnvironment.Builder<Map<String, Object>, State> builder() {
    return AgentEnvironment.builder(new Race(), Map.of("start", 0));
  }

  public static AgentEnvironment<Map<String, Object>, State> environment() {
    return builder().build();
  }

  @Override
  public State init(Map<String, Object> level, long seed) {
    return new State((Integer) level.get("start"), 0);
  }

  @Override
  public State apply(State state, Action action) {
    int position =
        switch (action.id()) {
          case "advance" -> state.position() + 1;
          case "jump" -> state.position() + action.index();
          case "restart" -> 0;
          default -> throw new UnsupportedOperationException(action.id());
        };
    return new State(position, state.used() + 1);
  }

  @Override
  public View view(State state) {
    boolean won = state.position() >= 3;
    View.Builder view =
        View.builder(won ? Status.WON : state.position() < 0 ? Status.FAILED : Status.PLAYING)
            .action(new ActionDefinition("advance", Params.NONE, "One square"))
            .action(new ActionDefinition("jump", Params.INDEX))
            .systemAction(new ActionDefinition("restart", Params.NONE))
            .items(List.of(new Choice(2)))
            .actionsUsed(state.used())
            .field("position", state.position());
    return (won ? view.stars(state.used() == 2 ? 3 : 2) : view).build();
  }
}
