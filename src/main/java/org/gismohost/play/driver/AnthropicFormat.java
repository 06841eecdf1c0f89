package org.gismohost.play.driver;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Anthropic's Messages API. */
record AnthropicFormat() implements ChatFormat {
  @Override
  public String path() {
    return "/messages";
  }

  @Override
  public Map<String, String> headers(String key) {
    Map<String, String> headers = new HashMap<>(Map.of("anthropic-version", "2023-06-01"));
    if (!key.isEmpty()) {
      headers.put("x-api-key", key);
    }
    return headers;
  }

  @Override
  public Map<String, Object> request(
      String model, int maxTokens, String system, List<Message> messages) {
    return Map.of("model", model, "max_tokens", maxTokens, "system", system, "messages", messages);
  }

  @Override
  public Reply read(JsonNode response) {
    List<String> texts = new ArrayList<>();
    for (JsonNode block : response.path("content")) {
      if (block.path("type").asText().equals("text") && block.path("text").isTextual()) {
        texts.add(block.path("text").asText());
      }
    }
    JsonNode usage = response.path("usage");
    return new Reply(
        texts.isEmpty() ? null : String.join("\n", texts),
        response.path("stop_reason").asText(""),
        ChatFormat.usage(usage.path("input_tokens"), usage.path("output_tokens")),
        response);
  }
}
