package org.gismohost.play;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an agent discover what each action does. Gameplay ids become {@code Action 1} to {@code
 * Action N}, shuffled afresh at each reset, without their text and listed in that order.
 * Parameters, system actions and the game's own fields stay as they are. Only the transcript of a
 * finished episode tells the mapping.
 *
 * <p>The ids that are shuffled are {@link Environment#actionIds()}, or else those of the first
 * view. One that turns up later takes the next number.
 */
public final class OpaqueEnvironment implements Environment {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String PREFIX = "Action ";

  private final Environment game;
  private final LongSupplier shuffleSeeds;

  /** The game's ids in the agent's order: {@code Action k} is at k - 1. */
  private final List<String> shuffled = new ArrayList<>();

  /** Shuffles unpredictably. */
  public OpaqueEnvironment(Environment game) {
    this(game, () -> Integer.toUnsignedLong(RANDOM.nextInt()));
  }

  /**
   * Shuffles repeatably.
   *
   * @param shuffleSeeds asked at each reset. It must not follow from the game's seed, which the
   *     agent can read
   */
  public OpaqueEnvironment(Environment game, LongSupplier shuffleSeeds) {
    this.game = game;
    this.shuffleSeeds = shuffleSeeds;
  }

  /** The numbers 0 to n - 1, shuffled by Fisher-Yates with the generator mulberry32. */
  public static List<Integer> seededPermutation(int n, long seed) {
    List<Integer> permutation = new ArrayList<>(IntStream.range(0, n).boxed().toList());
    Mulberry32 draws = new Mulberry32(AgentEnvironment.checkSeed(seed));
    for (int i = n - 1; i > 0; i--) {
      Collections.swap(permutation, i, (int) ((draws.next() * (i + 1)) >>> 32));
    }
    return List.copyOf(permutation);
  }

  @Override
  public Turn reset() {
    long shuffleSeed = AgentEnvironment.checkSeed(shuffleSeeds.getAsLong());
    return start(game.reset(), shuffleSeed);
  }

  @Override
  public Turn reset(long seed) {
    long shuffleSeed = AgentEnvironment.checkSeed(shuffleSeeds.getAsLong());
    return start(game.reset(seed), shuffleSeed);
  }

  private Turn start(Turn first, long shuffleSeed) {
    List<String> ids =
        game.actionIds().isEmpty()
            ? first.actionDefinitions().stream().map(ActionDefinition::id).distinct().toList()
            : game.actionIds();
    shuffled.clear();
    seededPermutation(ids.size(), shuffleSeed).forEach(i -> shuffled.add(ids.get(i)));
    return disguise(first);
  }

  @Override
  public Turn observe() {
    return disguise(game.observe());
  }

  @Override
  public Turn step(Action action) {
    Turn turn = game.observe();
    if (turn.done()) {
      return game.step(action);
    }
    String id = isSystem(turn.observation(), action.id()) ? action.id() : reveal(action.id());
    if (id == null) {
      throw PlayException.illegal(action);
    }
    try {
      return disguise(game.step(action.withId(id)));
    } catch (PlayException e) {
      // The game's own messages name the real id.
      throw e.code() == PlayException.Code.ILLEGAL_ACTION ? PlayException.illegal(action) : e;
    } catch (RuntimeException e) {
      throw new IllegalStateException("The game failed on " + action, e);
    }
  }

  @Override
  public Transcript<?> transcript() {
    Transcript<?> real = game.transcript();
    List<Transcript.Step> steps = real.actions().stream().map(this::disguise).toList();
    Map<String, String> mapping = new LinkedHashMap<>();
    if (real.result().terminationReason() != null) {
      List.copyOf(shuffled).forEach(id -> mapping.put(opaque(id), id));
    }
    return new Transcript<>(real.level(), real.seed(), steps, real.result(), mapping);
  }

  @Override
  public String briefing() {
    return game.briefing();
  }

  @Override
  public List<String> actionIds() {
    return IntStream.rangeClosed(1, game.actionIds().size()).mapToObj(k -> PREFIX + k).toList();
  }

  @Override
  public void close() {
    game.close();
  }

  private Transcript.Step disguise(Transcript.Step step) {
    Action action = step.action();
    return shuffled.contains(action.id())
        ? new Transcript.Step(
            step.n(),
            action.withId(opaque(action.id())),
            step.reward(),
            step.status(),
            step.actionsUsed())
        : step;
  }

  private Turn disguise(Turn turn) {
    View view = turn.observation();
    List<ActionDefinition> definitions =
        view.actions().stream()
            .sorted(Comparator.comparingInt(definition -> number(definition.id())))
            .map(definition -> new ActionDefinition(opaque(definition.id()), definition.params()))
            .toList();
    List<Action> legal =
        turn.legalActions().stream()
            .sorted(Comparator.comparingInt(action -> number(action.id())))
            .map(action -> action.withId(opaque(action.id())))
            .toList();
    Hud hud = view.hud().withTargeting(targeting -> disguise(view, targeting));
    View disguised =
        new View(
            definitions, view.systemActions(), view.status(), view.stars(), hud, view.fields());
    return new Turn(disguised, legal, turn.systemActions(), turn.reward(), turn.info());
  }

  private Map<String, List<Cell>> disguise(View view, Map<String, List<Cell>> targeting) {
    Map<String, List<Cell>> renamed = new LinkedHashMap<>();
    targeting.keySet().stream()
        .sorted(Comparator.comparingInt(id -> isSystem(view, id) ? Integer.MAX_VALUE : number(id)))
        .forEach(
            id ->
                renamed.put(
                    isSystem(view, id) ? id : opaque(id), targeting.getOrDefault(id, List.of())));
    return renamed;
  }

  private static boolean isSystem(View view, String id) {
    return view.systemActions().stream().anyMatch(definition -> definition.id().equals(id));
  }

  private int number(String id) {
    if (!shuffled.contains(id)) {
      shuffled.add(id);
    }
    return shuffled.indexOf(id) + 1;
  }

  private String opaque(String id) {
    return PREFIX + number(id);
  }

  private @Nullable String reveal(String opaque) {
    for (int i = 0; i < shuffled.size(); i++) {
      if (opaque.equals(PREFIX + (i + 1))) {
        return shuffled.get(i);
      }
    }
    return null;
  }
}
