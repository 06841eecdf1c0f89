package org.gismohost.play.driver;

import java.util.HashMap;
import java.util.Map;
import org.gismohost.play.Action;
import org.gismohost.play.PlayJson;
import org.jspecify.annotations.Nullable;

/** Finds the decision in a model's reply, whatever prose or code fence is around it. */
final class ReplyParser {
  private static final String THINK_END = "</think>";

  private ReplyParser() {}

  /** Throws IllegalArgumentException, with the reason, if there is none. */
  static Decision parse(String reply) {
    Map<?, ?> object = firstObject(withoutThinking(reply));
    Map<Object, @Nullable Object> members =
        new HashMap<>(object.get("action") instanceof Map<?, ?> nested ? nested : object);
    if (!(members.get("id") instanceof String)) {
      members.put("id", members.get("action"));
    }
    if (!(members.get("id") instanceof String id) || id.isBlank()) {
      throw new IllegalArgumentException("The reply names no action id");
    }
    return new Decision(
        Action.from(members),
        text(object.get("reasoning")),
        text(object.get("message")),
        null,
        null);
  }

  private static @Nullable String text(@Nullable Object value) {
    return value instanceof String text ? text : null;
  }

  private static String withoutThinking(String reply) {
    if (!reply.stripLeading().startsWith("<think>")) {
      return reply;
    }
    int end = reply.indexOf(THINK_END);
    if (end < 0) {
      // A move that the model was only considering must not be played.
      throw new IllegalArgumentException("The reply ends inside its <think> block");
    }
    return reply.substring(end + THINK_END.length());
  }

  private static Map<?, ?> firstObject(String text) {
    int start = text.indexOf('{');
    while (start >= 0) {
      int end = endOfSpan(text, start);
      if (parseOrNull(text.substring(start, end)) instanceof Map<?, ?> object) {
        return object;
      }
      start = text.indexOf('{', end);
    }
    throw new IllegalArgumentException("The reply holds no JSON object");
  }

  private static @Nullable Object parseOrNull(String span) {
    try {
      return PlayJson.parse(span);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static int endOfSpan(String text, int start) {
    int depth = 0;
    boolean inString = false;
    boolean escaped = false;
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if (inString) {
        inString = escaped || c != '"';
        escaped = !escaped && c == '\\';
      } else if (c == '"') {
        inString = true;
      } else if (c == '{') {
        depth++;
      } else if (c == '}' && --depth == 0) {
        return i + 1;
      }
    }
    throw new IllegalArgumentException("The reply's JSON object is not closed");
  }
}
