package org.gismohost.runtime;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** The revisions that have loaded classes of their own. One that nobody refers to drops out. */
final class Residents {
  private static final Set<Revision> ALL = Collections.newSetFromMap(new WeakHashMap<>());

  private Residents() {}

  static synchronized void add(Revision revision) {
    ALL.add(revision);
  }

  static synchronized List<Revision> all() {
    return List.copyOf(ALL);
  }

  /** Unloads the revisions with no open commander, and says how many there were. */
  static int unloadIdle() {
    int count = 0;
    for (Revision revision : all()) {
      count += revision.unloadIfIdle() ? 1 : 0;
    }
    return count;
  }
}
