package org.gismohost.platform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.openapi.contract.OpenAPIContract;
import io.vertx.openapi.contract.Operation;
import io.vertx.openapi.validation.RequestValidator;
import io.vertx.openapi.validation.ResponseValidator;
import io.vertx.openapi.validation.ValidatableResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.gismohost.testing.Contracts;

/** Holds requests and replies against the platform's OpenAPI file. */
record Contract(OpenAPIContract openApi, RequestValidator requests, ResponseValidator replies) {

  static Optional<Contract> ifGiven(Vertx vertx) {
    if (System.getProperty("gismo.contracts", "").isEmpty()) {
      return Optional.empty();
    }
    try {
      JsonNode yaml = new YAMLMapper().readTree(Contracts.file("openapi.yaml").toFile());
      // The validator takes the base path only from an absolute URL.
      JsonObject server =
          JsonObject.of("url", "http://127.0.0.1" + yaml.at("/servers/0/url").asText());
      JsonObject document = new JsonObject(yaml.toString()).put("servers", JsonArray.of(server));
      OpenAPIContract openApi = OpenAPIContract.from(vertx, document).await();
      return Optional.of(
          new Contract(
              openApi,
              RequestValidator.create(vertx, openApi),
              ResponseValidator.create(vertx, openApi)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Future<?> checkRequest(HttpServerRequest request) {
    Operation operation = operation(request);
    if (operation == null) {
      return Future.failedFuture("no such operation");
    }
    for (String name : request.params().names()) {
      if (operation.getParameters().stream().noneMatch(known -> known.getName().equals(name))) {
        return Future.failedFuture("no such parameter: " + name);
      }
    }
    return requests.validate(request, operation.getOperationId());
  }

  Future<?> checkReply(HttpServerRequest request, int status, String body) {
    return replies.validate(
        ValidatableResponse.create(status, Buffer.buffer(body), "application/json"),
        operation(request).getOperationId());
  }

  private Operation operation(HttpServerRequest request) {
    return openApi.findOperation(request.path(), request.method());
  }
}
