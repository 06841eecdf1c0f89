package org.gismohost.play;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One concrete move. Two actions are equal when all four members agree, absence included. Ids are
 * case-sensitive and never trimmed.
 */
public record Action(String id, @Nullable Integer x, @Nullable Integer y, @Nullable Integer index) {

  public Action {
    requireNonNull(id, "id");
  }

  /** An action without parameters. */
  public static Action of(String id) {
    return new Action(id, null, null, null);
  }

  /** An action aimed at a cell. */
  public static Action at(String id, int x, int y) {
    return new Action(id, x, y, null);
  }

  /** An action that picks an item, a dialogue option or a point of interest. */
  public static Action indexed(String id, int index) {
    return new Action(id, null, null, index);
  }

  /**
   * Reads an action from parsed JSON. Unknown members are dropped, and {@code 2.0} is an integer.
   *
   * @throws IllegalArgumentException if the value is not an object with an id and integers
   */
  public static Action from(@Nullable Object json) {
    if (!(json instanceof Map<?, ?> members)) {
      throw new IllegalArgumentException("The action must be an object with an id");
    }
    if (!(members.get("id") instanceof String id) || id.isEmpty()) {
      throw new IllegalArgumentException("The action's id must be a string that is not empty");
    }
    return new Action(
        id, parameter(members, "x"), parameter(members, "y"), parameter(members, "index"));
  }

  private static @Nullable Integer parameter(Map<?, ?> members, String name) {
    if (!members.containsKey(name)) {
      return null;
    }
    try {
      return new BigDecimal(members.get(name) instanceof Number n ? n.toString() : "")
          .intValueExact();
    } catch (ArithmeticException | NumberFormatException e) {
      throw new IllegalArgumentException(
          "The action's " + name + " must be an integer, or be left out", e);
    }
  }

  Action withId(String other) {
    return new Action(other, x, y, index);
  }

  /** The action as compact JSON. */
  @Override
  public String toString() {
    return PlayJson.write(this);
  }
}
