package org.gismohost.platform;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.gismohost.testing.Json;

/**
 * Stands in for the platform with scripted replies. Given the contracts, it holds every request and
 * every reply but the scripted mishaps against the OpenAPI file.
 */
final class StubPlatform implements AutoCloseable {
  record Request(String line, String authorization, String idempotencyKey, JsonNode body) {}

  private record Reply(int status, String body) {}

  private static final Vertx VERTX =
      Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));
  private static final Optional<Contract> CONTRACT = Contract.ifGiven(VERTX);

  final List<Request> requests = new CopyOnWriteArrayList<>();
  final List<String> violations = new CopyOnWriteArrayList<>();

  private final Map<String, Queue<Reply>> replies = new ConcurrentHashMap<>();
  private final Queue<Consumer<HttpServerRequest>> mishaps = new ConcurrentLinkedQueue<>();
  private final HttpServer server =
      VERTX.createHttpServer().requestHandler(this::receive).listen(0, "127.0.0.1").await();

  String url() {
    return "http://127.0.0.1:" + server.actualPort();
  }

  /** Adds a reply to a request such as {@code GET /teams}. The last one is repeated. */
  void reply(String methodAndPath, int status, String body) {
    replies
        .computeIfAbsent(methodAndPath, any -> new ConcurrentLinkedQueue<>())
        .add(new Reply(status, body));
  }

  /** Adds something to do to the next request, in place of its reply. */
  void mishap(Consumer<HttpServerRequest> mishap) {
    mishaps.add(mishap);
  }

  List<String> lines() {
    return requests.stream().map(Request::line).toList();
  }

  @Override
  public void close() {
    server.close().await();
  }

  private void receive(HttpServerRequest request) {
    Future<Buffer> body = request.body();
    noteViolation(request, CONTRACT.map(contract -> contract.checkRequest(request)))
        .compose(checked -> body)
        .onSuccess(bytes -> answer(request, bytes.toString()));
  }

  private void answer(HttpServerRequest request, String body) {
    requests.add(
        new Request(
            request.method() + " " + request.uri(),
            request.getHeader("Authorization"),
            request.getHeader("Idempotency-Key"),
            Json.parse(body)));
    Queue<Reply> queue =
        replies.get(request.method() + " " + request.path().substring("/v1".length()));
    if (!mishaps.isEmpty()) {
      mishaps.remove().accept(request);
    } else if (queue == null) {
      violations.add("unexpected: " + request.uri());
      request.response().setStatusCode(400).end();
    } else {
      Reply reply = queue.size() > 1 ? queue.remove() : queue.element();
      noteViolation(
              request,
              CONTRACT.map(contract -> contract.checkReply(request, reply.status(), reply.body())))
          .onSuccess(
              checked ->
                  request
                      .response()
                      .setStatusCode(reply.status())
                      .putHeader("Content-Type", "application/json")
                      .end(reply.body()));
    }
  }

  private Future<Void> noteViolation(HttpServerRequest request, Optional<Future<?>> validation) {
    return validation
        .orElse(Future.succeededFuture())
        .onFailure(cause -> violations.add(request.uri() + ": " + cause.getMessage()))
        .transform(any -> Future.succeededFuture());
  }
}
