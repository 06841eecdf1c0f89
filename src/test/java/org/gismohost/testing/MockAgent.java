package org.gismohost.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A small agent that shares no code with the host. It holds position until given a fault. */
public final class MockAgent implements AutoCloseable {
  /** One POST. A fault may change the result, or answer through the response itself. */
  public record Call(
      String name, JsonNode message, ObjectNode result, HttpServerResponse response) {
    public ObjectNode content() {
      return (ObjectNode) result.get("structuredContent");
    }

    public String envelope() {
      return "{\"jsonrpc\":\"2.0\",\"id\":" + message.get("id") + ",\"result\":" + result + "}";
    }
  }

  private static final Vertx VERTX =
      Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));

  /** Each request, as its HTTP method or else its MCP method or tool. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  /** The last view of each seat. Only faults may touch it. */
  public final Map<String, JsonNode> views = new HashMap<>();

  public volatile String key;
  public volatile boolean sessions = true;
  public volatile BiConsumer<HttpServerResponse, String> writer =
      (response, json) ->
          response.putHeader("Content-Type", "application/json; charset=utf-8").end(json);

  private final Map<String, Consumer<Call>> faults = new ConcurrentHashMap<>();
  private final HttpServer server;
  private int opened;

  public MockAgent() {
    server =
        VERTX
            .createHttpServer()
            .requestHandler(
                request -> request.body().onSuccess(body -> handle(request, body.toString())))
            .listen(0, "127.0.0.1")
            .await();
  }

  public String url() {
    return "http://127.0.0.1:" + server.actualPort() + "/v1";
  }

  /** Sets the fault of one MCP method or tool. One that sets a header answers by itself. */
  public MockAgent on(String name, Consumer<Call> fault) {
    faults.put(name, fault);
    return this;
  }

  @Override
  public void close() {
    server.close().await();
  }

  private void handle(HttpServerRequest request, String body) {
    HttpServerResponse response = request.response();
    if (key != null && !("Bearer " + key).equals(request.getHeader("Authorization"))) {
      response.setStatusCode(401).end();
      return;
    }
    if (request.method() != HttpMethod.POST) {
      requests.add(request.method().name());
      response.setStatusCode(request.method() == HttpMethod.GET ? 405 : 204).end();
      return;
    }
    JsonNode message = Json.parse(body);
    String name = message.at("/params/name").asText(message.get("method").asText());
    requests.add(name);
    Call call =
        new Call(
            name, message, result(name, message, request.getHeader("Mcp-Session-Id")), response);
    faults.getOrDefault(name, none -> {}).accept(call);
    if (response.ended() || !response.headers().isEmpty()) {
      return;
    }
    if (name.equals("initialize") && sessions) {
      response.putHeader("Mcp-Session-Id", "session-" + opened++);
    }
    if (message.has("id")) {
      writer.accept(response, call.envelope());
    } else {
      response.setStatusCode(202).end();
    }
  }

  private ObjectNode result(String name, JsonNode message, String session) {
    JsonNode arguments = message.at("/params/arguments");
    String seat = session + " " + arguments.path("matchId").asText();
    ObjectNode result = Json.MAPPER.createObjectNode();
    switch (name) {
      case "initialize" -> {
        result.put("protocolVersion", "2025-06-18").putObject("capabilities").putObject("tools");
        result.putObject("serverInfo").put("name", "mock").put("version", "v1");
      }
      case "tools/list" -> {
        ArrayNode tools = result.putArray("tools");
        for (String tool : List.of("get_state", "submit_orders", "surrender")) {
          tools.addObject().put("name", tool).putObject("inputSchema").put("type", "object");
        }
      }
      case "get_state" -> {
        views.put(seat, arguments);
        result.set("structuredContent", arguments.deepCopy());
      }
      case "submit_orders" -> {
        ObjectNode content = result.putObject("structuredContent");
        ArrayNode orders =
            content.put("impulse", arguments.get("impulse").asInt()).putArray("orders");
        views
            .getOrDefault(seat, arguments)
            .path("ownTanks")
            .forEach(tank -> hold(tank, orders.addObject()));
      }
      default -> result.putObject("structuredContent").put("surrendered", false);
    }
    return result;
  }

  private static void hold(JsonNode tank, ObjectNode order) {
    order.put("tankId", tank.get("id").asInt());
    order.put("speed", tank.get("speed").asInt()).put("heading", tank.get("heading").asInt());
    order.put("turretHold", true).put("turretHeading", 0);
    order.put("fire", false).put("targetX", 0).put("targetY", 0);
  }
}
