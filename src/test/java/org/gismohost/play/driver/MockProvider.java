package org.gismohost.play.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.gismohost.play.PlayJson;
import org.gismohost.testing.Json;

/** A model provider on a loopback port. */
public final class MockProvider implements AutoCloseable {
  /** Sends the headers and a first byte, and then nothing. */
  public static final Answer STALL = new Answer(200, "{", Map.of());

  public record Request(String method, String path, Headers headers, String body) {
    public JsonNode json() {
      return Json.parse(body);
    }

    /** The turn that the driver asks about. */
    public JsonNode question() {
      JsonNode messages = json().get("messages");
      return Json.parse(messages.get(messages.size() - 1).get("content").asText());
    }
  }

  public record Answer(int status, String body, Map<String, String> headers) {
    public Answer(int status, String body) {
      this(status, body, Map.of());
    }
  }

  public final List<Request> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private volatile Function<Request, Answer> script = request -> new Answer(404, "");

  public MockProvider() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
  }

  /** A reply in OpenAI's shape, which cost 11 tokens in and 7 out. */
  public static Answer says(String text) {
    return new Answer(
        200,
        """
        {"choices":[{"message":{"content":%s},"finish_reason":"stop"}],
         "usage":{"prompt_tokens":11,"completion_tokens":7}}"""
            .formatted(PlayJson.write(text)));
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  public void answer(Function<Request, Answer> script) {
    this.script = script;
  }

  /** Answers in order from now on, and repeats the last. */
  public void answer(Answer... answers) {
    requests.clear();
    script = request -> answers[Math.min(requests.size(), answers.length) - 1];
  }

  public Request last() {
    return requests.get(requests.size() - 1);
  }

  private void handle(HttpExchange exchange) throws IOException {
    Request request =
        new Request(
            exchange.getRequestMethod(),
            exchange.getRequestURI().getPath(),
            exchange.getRequestHeaders(),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    Function<Request, Answer> current = script;
    requests.add(request);
    Answer answer = current.apply(request);
    answer.headers().forEach(exchange.getResponseHeaders()::add);
    // Closing spares each reply the delayed acknowledgement that this server's two writes meet.
    exchange.getResponseHeaders().add("Connection", "close");
    exchange.sendResponseHeaders(answer.status(), 0);
    exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
    exchange.getResponseBody().flush();
    if (answer != STALL) {
      exchange.close();
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
