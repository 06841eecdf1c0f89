package org.gismohost.play.process;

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
}
