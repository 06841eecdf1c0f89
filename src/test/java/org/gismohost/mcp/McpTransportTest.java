package org.gismohost.mcp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.gismohost.config.Limits;
import org.gismohost.host.EventLoops;
import org.gismohost.testing.Caller;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The transport on one event loop, in front of a service that fails or stalls on demand. */
class McpTransportTest implements McpService, McpSession {
  private static final int CLAIMED = 20_000;
  private static final int LARGE = 500_000;

  private final Vertx vertx = EventLoops.start();
  private final Context context = vertx.getOrCreateContext();
  private final ByteBudget budget = new ByteBudget(64 << 20);
  private final List<Boolean> calledOnLoop = new CopyOnWriteArrayList<>();
  private volatile String failingStep = "";
  private volatile Duration patience = Duration.ofMinutes(1);
  private volatile Supplier<Future<ToolResult>> tool = McpTransportTest::done;
  private int port;
  private Caller caller;

  @BeforeEach
  void listen() {
    var transport =
        new McpTransport(context, TransportLimits.of(Limits.DEFAULTS, List.of()), budget);
    var bound = new CompletableFuture<Integer>();
    context.runOnContext(
        now ->
            vertx
                .createHttpServer()
                .requestHandler(request -> transport.serve(request, this))
                .listen(0, "127.0.0.1")
                .onSuccess(server -> bound.complete(server.actualPort())));
    port = bound.join();
    caller = Caller.of("http://127.0.0.1:" + port).initialize();
  }

  @AfterEach
  void noClaimIsLeft() {
    try {
      await().until(() -> budget.used() == 0);
    } finally {
      vertx.close().await();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"session", "abridge", "call"})
  void runningOutOfMemoryCostsOneCall(String step) {
    for (int size : List.of(CLAIMED, LARGE)) {
      failingStep = step;
      assertThat(call(size).statusCode()).isEqualTo(500);
      failingStep = "";
      assertThat(call(size).statusCode()).isEqualTo(200);
    }
  }

  @Test
  void anAnswerThatNeverComesIsGivenUp() {
    patience = Duration.ofMillis(100);
    tool = () -> Promise.<ToolResult>promise().future();
    HttpResponse<String> reply = call(CLAIMED);
    assertThat(reply.statusCode()).isEqualTo(503);
    assertThat(reply.body()).contains("no answer within 100 ms");
  }

  @Test
  void onlyLargeBodiesLeaveTheEventLoop() {
    call(CLAIMED);
    call(LARGE);
    assertThat(caller.post("[" + body(LARGE) + "," + body(LARGE) + "]").statusCode())
        .isEqualTo(200);
    assertThat(calledOnLoop).containsExactly(true, false, false, false);
  }

  @Test
  void aSlowParseHoldsUpNoSmallCallAndABodyThatWasGivenUpIsNeverParsed() {
    Semaphore gate = new Semaphore(0);
    tool =
        () -> {
          gate.acquireUninterruptibly();
          return done();
        };
    var slow = CompletableFuture.supplyAsync(() -> call(LARGE));
    await().until(gate::hasQueuedThreads);
    tool = McpTransportTest::done;

    assertThat(call(CLAIMED).statusCode()).isEqualTo(200);
    patience = Duration.ofMillis(100);
    assertThat(call(LARGE).statusCode()).isEqualTo(503);
    patience = Duration.ofMinutes(1);
    gate.release();

    assertThat(slow.join().statusCode()).isEqualTo(200);
    assertThat(call(LARGE).statusCode()).isEqualTo(200);
    assertThat(calledOnLoop).containsExactly(false, true, false);
  }

  @Test
  void aBusyLoopDoesNotCostAClientItsTurn() throws Exception {
    String body = body(CLAIMED);
    String head =
        "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            + ("Mcp-Session-Id: one\r\nContent-Length: " + body.length() + "\r\n\r\n");
    var waiter = new ByteBudget.Claim(64 << 20, true, () -> {});
    try (Socket socket = new Socket("127.0.0.1", port)) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write(head.getBytes(US_ASCII));
      await().pollInterval(Duration.ofMillis(5)).until(() -> budget.used() > 0);
      var checked = new CompletableFuture<Long>();
      context.runOnContext(
          now -> {
            budget.acquire(waiter);
            long end = System.nanoTime() + Duration.ofMillis(2100).toNanos();
            while (end - System.nanoTime() > 0) {
              LockSupport.parkNanos(end - System.nanoTime());
            }
            // This fires after the check of deadlines that is overdue by now.
            vertx.setTimer(1, checked::complete);
          });
      checked.join();
      socket.getOutputStream().write(body.getBytes(US_ASCII));
      assertThat(socket.getInputStream().readNBytes(12)).asString(US_ASCII).endsWith("200");
    } finally {
      budget.release(waiter);
    }
  }

  private HttpResponse<String> call(int size) {
    return caller.post(body(size));
  }

  private static String body(int size) {
    return Caller.toolCall("work", "{\"pad\":\"" + "x".repeat(size) + "\"}");
  }

  private static Future<ToolResult> done() {
    return Future.succeededFuture(ToolResult.of(new byte[] {'{', '}'}));
  }

  private void step(String name) {
    if (name.equals(failingStep)) {
      throw new OutOfMemoryError("in " + name);
    }
  }

  @Override
  public String version() {
    return "v1";
  }

  @Override
  public List<Tool> tools() {
    return List.of(new Tool("work", "", "{}", null));
  }

  @Override
  public Duration patience() {
    return patience;
  }

  @Override
  public String openSession() {
    return "one";
  }

  @Override
  public McpSession session(String id) {
    step("session");
    return this;
  }

  @Override
  public byte[] abridge(byte[] body) {
    step("abridge");
    return body;
  }

  @Override
  public Future<ToolResult> call(ToolCall call) {
    step("call");
    Supplier<Future<ToolResult>> current = tool;
    calledOnLoop.add(Context.isOnEventLoopThread());
    return current.get();
  }

  @Override
  public void close() {}
}
