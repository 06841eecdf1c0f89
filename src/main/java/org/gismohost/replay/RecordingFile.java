package org.gismohost.replay;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.gismohost.api.StateView;
import org.gismohost.api.Terrain;
import org.jspecify.annotations.Nullable;

/** The writing side of a {@link Recording}. Only the two flags are shared with the seat. */
final class RecordingFile {
  private final String version;
  private final String revision;
  private final String matchId;
  private final Instant startedAt;
  private final AtomicBoolean dropped = new AtomicBoolean();
  private volatile RecordingFolder.@Nullable Entry entry;
  private @Nullable Terrain terrain;
  private int side;
  private int impulses;
  private boolean sealed;

  RecordingFile(String version, String revision, String matchId, Instant startedAt) {
    this.version = version;
    this.revision = revision;
    this.matchId = matchId;
    this.startedAt = startedAt;
  }

  boolean isBegun() {
    return entry != null;
  }

  boolean isDropped() {
    return dropped.get();
  }

  /** True only the first time. */
  boolean drop() {
    return !dropped.getAndSet(true);
  }

  void encode(Turn turn, JsonBytes out, Function<Terrain, byte[]> terrainLines) {
    LineEncoder lines = new LineEncoder(out);
    if (impulses++ == 0) {
      side = sideOf(turn.view());
      Header.Participant player = new Header.Participant(side, version, revision);
      lines.header(new Header(matchId, startedAt, List.of(player), null));
    }
    if (terrain == null || !terrain.equals(turn.view().terrain())) {
      out.raw(terrainLines.apply(turn.view().terrain()));
    }
    terrain = turn.view().terrain();
    lines.impulse(side, turn);
  }

  /** A recording that lost impulses gets no last line, so that it reads as cut short. */
  void encodeEnd(JsonBytes out) {
    if (!isDropped()) {
      new LineEncoder(out).end(impulses, null);
    }
  }

  /** False if the disk limit left no room for it. */
  boolean write(JsonBytes lines, RecordingFolder folder) throws IOException {
    RecordingFolder.Entry target = entry;
    if (target == null) {
      target = folder.begin(version, matchId, startedAt);
      entry = target;
    }
    return folder.append(target, lines.view());
  }

  /** Nothing more will be written. */
  void seal(RecordingFolder folder) {
    RecordingFolder.Entry written = entry;
    if (written != null) {
      folder.seal(written);
    }
    terrain = null;
    sealed = true;
  }

  boolean isSealed() {
    return sealed;
  }

  private static int sideOf(StateView view) {
    if (!view.ownTanks().isEmpty()) {
      return view.ownTanks().get(0).side() & 1;
    }
    return view.blockhouses().size() == 1 ? view.blockhouses().get(0).side() & 1 : 0;
  }
}
