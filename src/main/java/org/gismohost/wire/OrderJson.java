package org.gismohost.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import org.gismohost.api.Heading;
import org.gismohost.api.Speed;
import org.gismohost.api.TankOrder;

/** Lists of orders as the protocol writes them. */
public final class OrderJson {
  private static final Shape ORDER =
      new Shape(
          Shape.integer("tankId"),
          Shape.code("speed", Speed.values()),
          Shape.code("heading", Heading.values()),
          Shape.flag("turretHold"),
          Shape.code("turretHeading", Heading.values()),
          Shape.flag("fire"),
          Shape.integer("targetX"),
          Shape.integer("targetY"));

  private OrderJson() {}

  public static void write(JsonGenerator json, List<TankOrder> orders) throws IOException {
    json.writeStartArray();
    for (TankOrder order : orders) {
      json.writeStartObject();
      json.writeNumberField("tankId", order.tankId());
      json.writeNumberField("speed", order.speed().wire());
      json.writeNumberField("heading", order.heading().wire());
      json.writeBooleanField("turretHold", order.turretHold());
      json.writeNumberField("turretHeading", order.turretHeading().wire());
      json.writeBooleanField("fire", order.fire());
      json.writeNumberField("targetX", order.targetX());
      json.writeNumberField("targetY", order.targetY());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** The whole result of {@code submit_orders}. */
  public static byte[] result(int impulse, List<TankOrder> orders) {
    return JsonValues.write(
        json -> {
          json.writeStartObject();
          json.writeNumberField("impulse", impulse);
          json.writeFieldName("orders");
          write(json, orders);
          json.writeEndObject();
        });
  }

  /** Reads a list of orders, or throws {@link WireException}. */
  public static List<TankOrder> read(JsonNode orders) {
    try {
      return JsonValues.read(
          orders, json -> JsonValues.list(json, item -> order(ORDER.readKnown(item))));
    } catch (WireException e) {
      throw e.within("orders");
    }
  }

  private static TankOrder order(int[] values) {
    return new TankOrder(
        values[0],
        Speed.fromWire(values[1]),
        Heading.fromWire(values[2]),
        values[3] == 1,
        Heading.fromWire(values[4]),
        values[5] == 1,
        values[6],
        values[7]);
  }
}
