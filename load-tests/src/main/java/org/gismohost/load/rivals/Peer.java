package org.gismohost.load.rivals;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.gismohost.api.StateView;
import org.gismohost.api.Strategy;
import org.gismohost.api.TankOrder;
import org.gismohost.config.Address;
import org.gismohost.strategies.BuiltIns;
import org.gismohost.wire.OrderJson;
import org.gismohost.wire.ToolSchemas;
import org.gismohost.wire.ViewJson;

/**
 * The same three tools, schemas and strategy on the official MCP Java SDK and Jetty, both with
 * their defaults. The SDK checks arguments and results against the schemas, and adds the text
 * block.
 */
public final class Peer {
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Seat(Strategy strategy, StateView view) {}

  private final Map<String, Seat> seats = new ConcurrentHashMap<>();

  private Peer() {}

  /** The argument is the address to listen on. */
  public static void main(String[] args) throws Exception {
    var transport =
        HttpServletStreamableServerTransportProvider.builder().mcpEndpoint("/v1").build();
    Peer peer = new Peer();
    McpServer.sync(transport)
        .serverInfo("peer", "v1")
        .toolCall(tool("get_state"), peer::getState)
        .toolCall(tool("submit_orders"), peer::submitOrders)
        .toolCall(tool("surrender"), (exchange, call) -> result(Map.of("surrendered", false)))
        .build();

    ServletContextHandler servlets = new ServletContextHandler();
    servlets.addServlet(transport, "/*").setAsyncSupported(true);
    Address address = Address.parse(args[0]);
    Server jetty = new Server(new InetSocketAddress(address.host(), address.port()));
    jetty.setHandler(servlets);
    jetty.start();
  }

  private CallToolResult getState(McpSyncServerExchange exchange, CallToolRequest call) {
    StateView view = ViewJson.read(JSON.valueToTree(call.arguments()));
    seats.compute(
        exchange.sessionId(),
        (session, seat) -> new Seat(seat == null ? heuristic() : seat.strategy(), view));
    return result(call.arguments());
  }

  private CallToolResult submitOrders(McpSyncServerExchange exchange, CallToolRequest call) {
    Seat seat = seats.get(exchange.sessionId());
    List<TankOrder> orders = seat == null ? List.of() : seat.strategy().decide(seat.view());
    byte[] json = OrderJson.result(((Number) call.arguments().get("impulse")).intValue(), orders);
    try {
      return result(JSON.readValue(json, new TypeReference<Map<String, Object>>() {}));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Strategy heuristic() {
    return BuiltIns.named("heuristic").orElseThrow().get();
  }

  private static CallToolResult result(Map<String, Object> content) {
    return CallToolResult.builder().structuredContent(content).build();
  }

  private static Tool tool(String name) {
    return Tool.builder(name, McpJsonDefaults.getMapper(), ToolSchemas.input(name))
        .outputSchema(McpJsonDefaults.getMapper(), ToolSchemas.output(name))
        .build();
  }
}
