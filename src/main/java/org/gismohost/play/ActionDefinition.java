package org.gismohost.play;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A kind of move that a view offers.
 *
 * @param text tells an agent what the move does
 */
public record ActionDefinition(String id, Params params, @Nullable String text) {

  /** What a concrete action of this kind carries. */
  public enum Params {
    /** Only its id. */
    NONE,
    /** One of the {@link Hud}'s targetable cells. */
    XY,
    /** The index of one of the {@link Hud}'s choices. */
    INDEX
  }

  public ActionDefinition {
    requireNonNull(id, "id");
    requireNonNull(params, "params");
  }

  /** A move with no text. */
  public ActionDefinition(String id, Params params) {
    this(id, params, null);
  }
}
