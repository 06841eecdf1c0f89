package org.gismohost.wire;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code submit_orders} and {@code surrender}. */
public final class MatchArguments {
  private @Nullable String matchId;
  private @Nullable Integer impulse;

  private MatchArguments() {}

  /** Reads {@code matchId} and {@code impulse}. */
  public static MatchArguments ofSubmitOrders(byte[] arguments) {
    return read(arguments, true);
  }

  /** Reads {@code matchId} alone. */
  public static MatchArguments ofSurrender(byte[] arguments) {
    return read(arguments, false);
  }

  public String matchId() {
    return JsonValues.required(matchId, "matchId");
  }

  public int impulse() {
    return JsonValues.required(impulse, "impulse");
  }

  private static MatchArguments read(byte[] bytes, boolean withImpulse) {
    MatchArguments arguments = new MatchArguments();
    return JsonValues.read(
        bytes,
        json -> {
          JsonValues.eachMember(json, (name, value) -> arguments.take(name, value, withImpulse));
          return arguments;
        });
  }

  private void take(String name, JsonParser json, boolean withImpulse) throws IOException {
    if (name.equals("matchId")) {
      matchId = JsonValues.text(json);
    } else if (withImpulse && name.equals("impulse")) {
      impulse = JsonValues.integer(json);
    }
  }
}
