package org.gismohost.play;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An item, a dialogue option or a point of interest that an {@code index} action can pick.
 *
 * @param fields the game's description of it, written beside {@code index} in JSON
 */
public record Choice(int index, Map<String, ?> fields) {
  public Choice {
    if (fields.containsKey("index")) {
      throw new IllegalArgumentException("A choice's fields cannot hold a second index");
    }
    fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
  }

  /** A choice with no description. */
  public Choice(int index) {
    this(index, Map.of());
  }
}
