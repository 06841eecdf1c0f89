package org.gismohost.wire;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.gismohost.api.Terrain;

/** Gives all who play one map the same {@link Terrain}, for as long as any of them holds it. */
public final class SharedTerrain {
  private static final Map<Terrain, WeakReference<Terrain>> IN_USE = new WeakHashMap<>();

  private SharedTerrain() {}

  public static synchronized Terrain intern(Terrain terrain) {
    WeakReference<Terrain> known = IN_USE.get(terrain);
    Terrain shared = known == null ? null : known.get();
    if (shared != null) {
      return shared;
    }
    IN_USE.put(terrain, new WeakReference<>(terrain));
    return terrain;
  }
}
