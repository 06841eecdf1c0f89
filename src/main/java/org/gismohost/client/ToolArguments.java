package org.gismohost.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import org.gismohost.api.StateView;
import org.gismohost.wire.ViewJson;

/** The three tools, and what the referee sends to each for a view. */
final class ToolArguments {
  static final String GET_STATE = "get_state";
  static final String SUBMIT_ORDERS = "submit_orders";
  static final String SURRENDER = "surrender";
  static final List<String> TOOLS = List.of(GET_STATE, SUBMIT_ORDERS, SURRENDER);

  private ToolArguments() {}

  static String of(String tool, StateView view) {
    if (tool.equals(GET_STATE)) {
      return new String(ViewJson.write(view), UTF_8);
    }
    var arguments = JsonNodeFactory.instance.objectNode().put("matchId", view.matchId());
    return (tool.equals(SURRENDER) ? arguments : arguments.put("impulse", view.impulse()))
        .toString();
  }
}
