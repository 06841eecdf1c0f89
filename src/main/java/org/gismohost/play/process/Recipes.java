package org.gismohost.play.process;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.gismohost.play.Registry;
import org.gismohost.play.process.Recipe.Probe;

/** The built-in recipes, and those that a user defines. */
public final class Recipes {
  /** The variable that holds custom recipes, as JSON. */
  static final String CUSTOM_VARIABLE = "GAOS_AGENT_CLIS";

  private static final String LOGGED_IN = "(?i)(?<!not )(?<!not currently )(?<!never )\\blogged in";

  private Recipes() {}

  /**
   * A new registry: {@code claude}, {@code ollama}, {@code codex}, {@code cursor}, {@code grok} and
   * {@code opencode}, then the custom recipes.
   *
   * @param env may set {@code OLLAMA_MODEL} and {@code GAOS_AGENT_CLIS}
   * @throws IllegalArgumentException if a custom recipe is wrong
   */
  public static Registry<Recipe> registry(Map<String, String> env) {
    String ollamaModel = env.getOrDefault("OLLAMA_MODEL", "");
    Registry<Recipe> registry =
        new Registry<>(
            List.of(
                claude("claude-opus-4-8"),
                ollama(ollamaModel.isBlank() ? "qwen3.5" : ollamaModel),
                Recipe.builder("codex", "codex", Launches::codex)
                    .label("Codex CLI")
                    .parser(() -> OutputParsers::codex)
                    .probe(printing(LOGGED_IN, "login", "status"))
                    .login("codex login")
                    .build(),
                Recipe.builder("cursor", "cursor-agent", Launches::cursor)
                    .label("Cursor CLI")
                    .parser(() -> OutputParsers::stream)
                    .probe(printing(LOGGED_IN, "status"))
                    .login("cursor-agent login")
                    .build(),
                Recipe.builder("grok", "grok", Launches::grok)
                    .label("Grok CLI")
                    .login("grok login")
                    .build(),
                Recipe.builder("opencode", "opencode", Launches::opencode)
                    .label("OpenCode CLI")
                    .probe(printing("[1-9]\\d* credentials?", "auth", "list"))
                    .login("opencode auth login")
                    .build()));
    CustomRecipes.addTo(registry, env.getOrDefault(CUSTOM_VARIABLE, ""));
    return registry;
  }

  /** Claude Code on a model of one's choice, to {@link Registry#replace} the default one. */
  public static Recipe claude(String model) {
    Probe signedIn = printing("\"loggedIn\":\\s*true", "auth", "status");
    return Recipe.builder("claude", "claude", context -> Launches.claude(context, model))
        .label("Claude Code")
        .parser(() -> OutputParsers::stream)
        .probe(new Probe(signedIn.argv(), signedIn.ok(), (code, output) -> claudeAccount(output)))
        .login("claude auth login")
        .supportsResume(true)
        .build();
  }

  /** Claude Code on a local model, which Ollama downloads if it is missing. */
  public static Recipe ollama(String model) {
    return Recipe.builder("ollama", "ollama", context -> Launches.ollama(context, model))
        .label("Ollama + Claude Code")
        .parser(() -> OutputParsers::stream)
        .probe(
            new Probe(
                List.of("ls"),
                (code, output) -> code == 0,
                (code, output) -> code == 0 ? "the local Ollama service is reachable" : ""))
        .login("install Ollama and Claude Code; no key is needed")
        .supportsResume(true)
        .build();
  }

  private static Probe printing(String regex, String... argv) {
    Pattern pattern = Pattern.compile(regex);
    return new Probe(List.of(argv), (code, output) -> code == 0 && pattern.matcher(output).find());
  }

  private static String claudeAccount(String output) {
    int start = Math.max(0, output.indexOf('{'));
    int end = Math.max(start, output.lastIndexOf('}') + 1);
    JsonNode status = OutputParsers.parse(output.substring(start, end));
    String email = status.path("email").asText("");
    String plan = status.path("subscriptionType").asText("");
    if (email.isEmpty()) {
      return "not signed in";
    }
    return "signed in as " + email + (plan.isEmpty() ? "" : " (" + plan + ")");
  }
}
