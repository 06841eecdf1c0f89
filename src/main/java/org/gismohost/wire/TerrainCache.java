package org.gismohost.wire;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Recognizes terrain that was sent before, by comparing bytes.
 *
 * <p>Terrain is 99% of a view and the same in every impulse. So a request is abridged before any
 * JSON parser sees it: its terrain list is replaced with {@code []}, and what the list means and
 * how it is echoed come from here. Safe for use from several threads.
 */
public final class TerrainCache {
  /** A list's bytes as sent and as they stand inside a JSON string, and its meaning. */
  record Entry(byte[] json, byte[] quoted, ReceivedTerrain terrain) {}

  private final Cache<TerrainText, Entry> entries;
  private final UnaryOperator<byte[]> quote;

  /** Keeps at most {@code maxBytes}. The function escapes JSON for use inside a JSON string. */
  public TerrainCache(long maxBytes, UnaryOperator<byte[]> quote) {
    this.quote = quote;
    this.entries =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(maxBytes)
            .<TerrainText, Entry>weigher((text, entry) -> weight(entry))
            .build();
  }

  /** The request without its terrain, if it has any in the usual form. Never fails. */
  public AbridgedRequest abridge(byte[] body) {
    int start = TerrainText.findStart(body);
    if (start == TerrainText.NOT_FOUND) {
      return AbridgedRequest.whole(body, quote);
    }
    Entry entry =
        entries.getIfPresent(new TerrainText(body, start, TerrainText.guessEnd(body, start)));
    if (entry == null) {
      TerrainScanner scanner = new TerrainScanner(body, start);
      ReceivedTerrain terrain = scanner.scan();
      if (terrain == null) {
        return AbridgedRequest.whole(body, quote);
      }
      byte[] json = Arrays.copyOfRange(body, start, scanner.end());
      entry = new Entry(json, quote.apply(json), terrain);
      entries.put(new TerrainText(json, 0, json.length), entry);
    }
    return AbridgedRequest.without(body, start, entry, quote);
  }

  private static int weight(Entry entry) {
    long bytes = entry.terrain().heapBytes() + entry.json().length + entry.quoted().length;
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }
}
