package org.gismohost.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.List;
import org.gismohost.api.BlockhouseView;
import org.gismohost.api.Heading;
import org.gismohost.api.Speed;
import org.gismohost.api.TankView;

/** Lists of tanks and of blockhouses as the protocol writes them. */
final class UnitJson {
  static final Shape TANK =
      new Shape(
          Shape.integer("id"),
          Shape.integer("side"),
          Shape.integer("x"),
          Shape.integer("y"),
          Shape.code("heading", Heading.values()),
          Shape.code("speed", Speed.values()),
          Shape.code("turretHeading", Heading.values()),
          Shape.integer("ammo"),
          Shape.integer("hitsTaken"));

  private static final Shape BLOCKHOUSE =
      new Shape(
          Shape.integer("side"),
          Shape.integer("x"),
          Shape.integer("y"),
          Shape.integer("hitsTaken"));

  private UnitJson() {}

  static void writeTanks(JsonGenerator json, List<TankView> tanks) throws IOException {
    json.writeStartArray();
    for (TankView tank : tanks) {
      json.writeStartObject();
      json.writeNumberField("id", tank.id());
      json.writeNumberField("side", tank.side());
      json.writeNumberField("x", tank.x());
      json.writeNumberField("y", tank.y());
      json.writeNumberField("heading", tank.heading().wire());
      json.writeNumberField("speed", tank.speed().wire());
      json.writeNumberField("turretHeading", tank.turretHeading().wire());
      json.writeNumberField("ammo", tank.ammo());
      json.writeNumberField("hitsTaken", tank.hitsTaken());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  static void writeBlockhouses(JsonGenerator json, List<BlockhouseView> blockhouses)
      throws IOException {
    json.writeStartArray();
    for (BlockhouseView blockhouse : blockhouses) {
      json.writeStartObject();
      json.writeNumberField("side", blockhouse.side());
      json.writeNumberField("x", blockhouse.x());
      json.writeNumberField("y", blockhouse.y());
      json.writeNumberField("hitsTaken", blockhouse.hitsTaken());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  static List<BlockhouseView> blockhouses(JsonParser json) throws IOException {
    return JsonValues.list(
        json,
        item -> {
          int[] values = BLOCKHOUSE.read(item);
          return new BlockhouseView(values[0], values[1], values[2], values[3]);
        });
  }

  static TankView tank(int[] values) {
    return new TankView(
        values[0],
        values[1],
        values[2],
        values[3],
        Heading.fromWire(values[4]),
        Speed.fromWire(values[5]),
        Heading.fromWire(values[6]),
        values[7],
        values[8]);
  }
}
