package org.gismohost.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import org.gismohost.api.StateView;
import org.gismohost.api.Terrain;
import org.gismohost.api.TerrainType;

/** A whole view as the referee sends it. */
public final class ViewJson {
  private static final long WRITTEN_TERRAIN_CHARS = 8 << 20;

  // A match sends the same terrain every impulse.
  private static final LoadingCache<Terrain, SerializableString> WRITTEN_TERRAIN =
      Caffeine.newBuilder()
          .weakKeys()
          .executor(Runnable::run)
          .maximumWeight(WRITTEN_TERRAIN_CHARS)
          .<Terrain, SerializableString>weigher((terrain, text) -> text.charLength())
          .build(terrain -> new SerializedString(new String(write(terrain), US_ASCII)));

  private ViewJson() {}

  public static byte[] write(StateView view) {
    return JsonValues.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("matchId", view.matchId());
          json.writeNumberField("impulse", view.impulse());
          json.writeFieldName("terrain");
          json.writeRawValue(WRITTEN_TERRAIN.get(view.terrain()));
          json.writeFieldName("ownTanks");
          UnitJson.writeTanks(json, view.ownTanks());
          json.writeFieldName("visibleTanks");
          UnitJson.writeTanks(json, view.visibleTanks());
          json.writeFieldName("blockhouses");
          UnitJson.writeBlockhouses(json, view.blockhouses());
          json.writeEndObject();
        });
  }

  /** Reads a view as the host does, or throws {@link WireException}. */
  public static StateView read(JsonNode view) {
    return JsonValues.read(view, json -> new ViewReader().read(json)).view();
  }

  private static byte[] write(Terrain terrain) {
    return JsonValues.write(
        json -> {
          json.writeStartArray();
          for (TerrainType type :
              List.of(TerrainType.FOREST, TerrainType.WATER, TerrainType.MOUNTAIN)) {
            for (Terrain.Cell cell : terrain.cells(type)) {
              json.writeStartObject();
              json.writeNumberField("x", cell.x());
              json.writeNumberField("y", cell.y());
              json.writeNumberField("type", type.wire());
              json.writeEndObject();
            }
          }
          json.writeEndArray();
        });
  }
}
