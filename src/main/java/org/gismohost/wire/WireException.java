package org.gismohost.wire;

/** Well-formed JSON that is not what the protocol asks for. The message names the path. */
public final class WireException extends RuntimeException {
  private final String path;
  private final String problem;

  public WireException(String path, String problem) {
    super((path.isEmpty() ? "the value" : path) + " " + problem, null, false, false);
    this.path = path;
    this.problem = problem;
  }

  /** The same problem, seen from the object or list that holds the value. */
  WireException within(String outer) {
    String joint = path.isEmpty() || path.startsWith("[") ? "" : ".";
    return new WireException(outer + joint + path, problem);
  }
}
