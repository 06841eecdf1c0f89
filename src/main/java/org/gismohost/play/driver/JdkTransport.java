package org.gismohost.play.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** The default transport. One client serves every driver. */
final class JdkTransport implements HttpTransport {
  static final int MAX_BODY_BYTES = 8 << 20;

  // Several local model servers mishandle the upgrade to HTTP/2 that the JDK would offer.
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .build();

  @Override
  public Response send(Request request) throws IOException, InterruptedException {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.uri())
            .method(
                request.method(),
                request.body().isEmpty()
                    ? BodyPublishers.noBody()
                    : BodyPublishers.ofString(request.body()));
    request.headers().forEach(builder::header);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> outcome = new CompletableFuture<>();
    CompletableFuture<HttpResponse<Void>> exchange =
        CLIENT.sendAsync(
            builder.build(),
            BodyHandlers.ofByteArrayConsumer(
                chunk -> chunk.ifPresent(bytes -> append(body, bytes, outcome))));
    exchange.thenAccept(outcome::complete);
    exchange.whenComplete(
        (response, error) -> {
          if (error != null) {
            outcome.completeExceptionally(error);
          }
        });
    try {
      HttpResponse<Void> response = outcome.get();
      Map<String, String> headers = new HashMap<>();
      response.headers().map().forEach((name, values) -> headers.put(name, values.get(0)));
      return new Response(response.statusCode(), headers, body.toString(UTF_8));
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } finally {
      // Closes the connection of an exchange that is still under way.
      exchange.cancel(true);
    }
  }

  private static void append(
      ByteArrayOutputStream body, byte[] bytes, CompletableFuture<?> outcome) {
    if (body.size() + bytes.length > MAX_BODY_BYTES) {
      outcome.completeExceptionally(new IOException("The response is larger than 8 MiB"));
    } else {
      body.writeBytes(bytes);
    }
  }
}
