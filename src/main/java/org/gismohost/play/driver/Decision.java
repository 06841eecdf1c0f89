package org.gismohost.play.driver;

import org.gismohost.play.Action;
import org.jspecify.annotations.Nullable;

/**
 * A driver's choice.
 *
 * @param message what the model wants to tell a person
 * @param raw the provider's response JSON, as maps and lists
 */
public record Decision(
    Action action,
    @Nullable String reasoning,
    @Nullable String message,
    @Nullable Usage usage,
    @Nullable Object raw) {

  public Decision(Action action) {
    this(action, null, null, null, null);
  }
}
