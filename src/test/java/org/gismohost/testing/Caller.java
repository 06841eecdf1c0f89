package org.gismohost.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gismohost.api.StateView;

/** One MCP session over plain HTTP calls, which hides nothing of what the server sends. */
public final class Caller {
  public static final String INITIALIZE =
      "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-11-25\"}}";

  private static final HttpClient SHARED =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final HttpClient client;
  private final String url;
  private final Map<String, String> headers;

  private Caller(HttpClient client, String url, Map<String, String> headers) {
    this.client = client;
    this.url = url;
    this.headers = headers;
  }

  public static Caller of(String url) {
    return new Caller(SHARED, url, Map.of("Content-Type", "application/json"));
  }

  public Caller using(HttpClient other) {
    return new Caller(other, url, headers);
  }

  /** The same session, sent to another URL. */
  public Caller at(String otherUrl) {
    return new Caller(client, otherUrl, headers);
  }

  public Caller with(String header, String value) {
    var more = new LinkedHashMap<>(headers);
    more.put(header, value);
    return new Caller(client, url, more);
  }

  public Caller withKey(String key) {
    return with("Authorization", "Bearer " + key);
  }

  public Caller initialize() {
    HttpResponse<String> reply = post(INITIALIZE);
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return with("Mcp-Session-Id", reply.headers().firstValue("Mcp-Session-Id").orElseThrow());
  }

  public int initializeStatus() {
    return post(INITIALIZE).statusCode();
  }

  public String sessionId() {
    return headers.get("Mcp-Session-Id");
  }

  public HttpResponse<String> get() {
    return send("GET", HttpRequest.BodyPublishers.noBody());
  }

  public HttpResponse<String> post(String body) {
    return send("POST", HttpRequest.BodyPublishers.ofString(body));
  }

  public int end() {
    return send("DELETE", HttpRequest.BodyPublishers.noBody()).statusCode();
  }

  public HttpResponse<String> send(String method, HttpRequest.BodyPublisher body) {
    var request =
        HttpRequest.newBuilder(URI.create(url))
            .timeout(Duration.ofSeconds(60))
            .method(method, body);
    headers.forEach(request::header);
    try {
      return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public static String toolCall(String tool, String arguments) {
    return "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"%s\",\"arguments\":%s}}"
        .formatted(tool, arguments);
  }

  /** The tool's result, which may be a tool error. */
  public JsonNode call(String tool, String arguments) {
    HttpResponse<String> reply = post(toolCall(tool, arguments));
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return Json.parse(reply.body()).required("result");
  }

  public HttpResponse<String> offer(StateView view) {
    return post(toolCall("get_state", Views.json(view)));
  }

  public void show(StateView view) {
    String sent = Views.json(view);
    assertThat(call("get_state", sent).get("structuredContent")).isEqualTo(Json.parse(sent));
  }

  public JsonNode orders(String matchId, int impulse) {
    String arguments = "{\"matchId\":%s,\"impulse\":%d}".formatted(new TextNode(matchId), impulse);
    JsonNode result = call("submit_orders", arguments).required("structuredContent");
    assertThat(result.get("impulse").asInt()).isEqualTo(impulse);
    return result.required("orders");
  }

  public boolean surrenders(String matchId) {
    return call("surrender", "{\"matchId\":" + new TextNode(matchId) + "}")
        .requiredAt("/structuredContent/surrendered")
        .asBoolean();
  }

  /** Shows a view and gives the orders for it. */
  public JsonNode play(StateView view) {
    show(view);
    return orders(view.matchId(), view.impulse());
  }
}
