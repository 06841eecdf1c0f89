package org.gismohost.play;

/**
 * The rules of a game. Equal level, seed and actions must give equal views.
 *
 * @param <L> a level: the game's own record, or JDK maps and lists
 * @param <S> a state. If it is immutable, a step that fails leaves the episode as it was
 */
public interface Reducer<L, S> {
  /** The first state. The seed is from 0 to 4294967295. */
  S init(L level, long seed);

  /** The next state. Accepts whatever the state's view offered, and throws on anything else. */
  S apply(S state, Action action);

  /** What the agent may see of a state. */
  View view(S state);
}
