package org.gismohost.play.driver;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gismohost.play.PlayJson;
import org.gismohost.play.driver.ChatFormat.Message;
import org.gismohost.play.driver.ChatFormat.Reply;
import org.gismohost.play.driver.DriverException.Kind;
import org.gismohost.play.driver.HttpTransport.Request;
import org.gismohost.play.driver.HttpTransport.Response;

/** A provider's endpoints under one key, with retries. Calls block until they are interrupted. */
final class ProviderApi {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int NO_STATUS = 0;

  private final String label;
  private final String baseUrl;
  private final ChatFormat format;
  private final DriverOptions options;
  private final Redactor redactor;

  ProviderApi(Provider provider, ChatFormat format, DriverOptions options) {
    this.label = provider.label();
    this.baseUrl = options.baseUrl != null ? options.baseUrl : provider.baseUrl();
    this.format = format;
    this.options = options;
    this.redactor = new Redactor(options);
  }

  int get(String path) throws InterruptedException {
    return send("GET", path, "").status();
  }

  Reply chat(String model, String system, List<Message> messages) throws InterruptedException {
    String body = PlayJson.write(format.request(model, options.maxTokens, system, messages));
    for (int retries = 0; ; retries++) {
      Response response = send("POST", format.path(), body);
      JsonNode json = parse(response.body());
      int status = response.status() / 100 == 2 ? statusInBody(json) : response.status();
      if (status / 100 == 2) {
        if (!json.isObject()) {
          throw failure("answered with no JSON object", response);
        }
        return format.read(json);
      }
      if (retries == options.maxRetries || (status != 429 && status < 500)) {
        throw failure(
            status == NO_STATUS ? "reported an error" : "returned HTTP " + status, response);
      }
      Duration backOff = options.retryBaseDelay.multipliedBy(1L << Math.min(retries, 30));
      options.sleeper.sleep(RetryAfter.of(response.headers(), Instant.now()).orElse(backOff));
    }
  }

  /** A gateway that has already sent 200 puts the real status of a failure in the body. */
  private static int statusInBody(JsonNode json) {
    JsonNode choice = json.path("choices").path(0);
    if (!json.hasNonNull("error") && !choice.hasNonNull("error")) {
      return choice.path("finish_reason").asText().equals("error") ? NO_STATUS : 200;
    }
    int code = (json.hasNonNull("error") ? json : choice).path("error").path("code").intValue();
    return code / 100 == 2 ? NO_STATUS : code;
  }

  private static JsonNode parse(String body) {
    try {
      return JSON.readTree(body);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  private DriverException failure(String what, Response response) {
    return new DriverException(
        Kind.PROVIDER, label + " " + what + ": " + redactor.excerpt(response.body()));
  }

  private Response send(String method, String path, String body) throws InterruptedException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (!body.isEmpty()) {
      headers.put("content-type", "application/json");
    }
    headers.putAll(format.headers(options.apiKey));
    headers.putAll(options.headers);
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      return options.transport.send(new Request(method, URI.create(baseUrl + path), headers, body));
    } catch (IOException | RuntimeException e) {
      // The causes go in as redacted text, and not as exceptions, which may quote a header.
      throw new DriverException(
          Kind.PROVIDER,
          "The request to "
              + label
              + " at "
              + redactor.text(baseUrl)
              + " failed: "
              + redactor.excerpt(describe(e)));
    }
  }

  private static String describe(Exception error) {
    if (error instanceof ConnectException && error.getMessage() == null) {
      return "cannot connect";
    }
    return Stream.<Throwable>iterate(error, cause -> cause != null, Throwable::getCause)
        .limit(5)
        .map(
            cause ->
                cause.getMessage() != null ? cause.getMessage() : cause.getClass().getSimpleName())
        .distinct()
        .collect(Collectors.joining(": "));
  }
}
