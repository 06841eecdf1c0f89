package org.gismohost.host;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The versions, by name and by URL path. Any thread may read it. */
final class Routes {
  private final Map<String, Version> versions = new ConcurrentHashMap<>();
  private volatile @Nullable String root;

  @Nullable Version named(String name) {
    return versions.get(name);
  }

  /** A trailing slash is served in place: a redirect would end the referee's session. */
  @Nullable Version at(String path) {
    if (path.equals("/")) {
      String name = root;
      return name == null ? null : versions.get(name);
    }
    int end = path.length() - (path.endsWith("/") ? 1 : 0);
    return path.startsWith("/") ? versions.get(path.substring(1, end)) : null;
  }

  /**
   * Whether a caller may learn that a path is unknown: it has a key, or no version asks for one.
   */
  boolean trusts(@Nullable String authorization) {
    boolean allOpen = true;
    boolean matched = false;
    for (Version version : versions.values()) {
      allOpen &= version.keys().isOpen();
      matched |= version.keys().match(authorization);
    }
    return allOpen || matched;
  }

  Collection<Version> all() {
    return versions.values();
  }

  void add(Version version) {
    versions.put(version.name(), version);
  }

  void remove(Version version) {
    versions.remove(version.name(), version);
  }

  void setRoot(@Nullable String name) {
    root = name;
  }
}
