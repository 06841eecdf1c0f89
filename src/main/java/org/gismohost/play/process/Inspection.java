package org.gismohost.play.process;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Whether an agent CLI is ready to play.
 *
 * @param login tells a person how to sign in
 */
public record Inspection(
    String id,
    String label,
    String bin,
    boolean installed,
    Auth auth,
    String detail,
    String login) {

  /** Whether the CLI is signed in. */
  public enum Auth {
    OK,
    NONE,
    UNKNOWN
  }

  /** The members of the inspection's JSON object, in a new map. */
  public Map<String, Object> toMap() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("id", id);
    json.put("label", label);
    json.put("bin", bin);
    json.put("installed", installed);
    json.put("auth", auth.name().toLowerCase(Locale.ROOT));
    json.put("detail", detail);
    json.put("login", login);
    return json;
  }
}
