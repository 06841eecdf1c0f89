package org.gismohost.play.driver;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** OpenAI's Chat Completions API, which most other providers and local servers share. */
record OpenAiFormat(String maxTokensField) implements ChatFormat {
  @Override
  public String path() {
    return "/chat/completions";
  }

  @Override
  public Map<String, String> headers(String key) {
    return key.isEmpty() ? Map.of() : Map.of("authorization", "Bearer " + key);
  }

  @Override
  public Map<String, Object> request(
      String model, int maxTokens, String system, List<Message> messages) {
    List<Message> all = new ArrayList<>(List.of(new Message("system", system)));
    all.addAll(messages);
    return Map.of("model", model, maxTokensField, maxTokens, "messages", all);
  }

  @Override
  public Reply read(JsonNode response) {
    JsonNode choice = response.path("choices").path(0);
    JsonNode usage = response.path("usage");
    return new Reply(
        choice.path("message").path("content").textValue(),
        choice.path("finish_reason").asText(""),
        ChatFormat.usage(usage.path("prompt_tokens"), usage.path("completion_tokens")),
        response);
  }
}
