package org.gismohost.deploy.lock;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.gismohost.api.BlockhouseView;
import org.gismohost.api.Heading;
import org.gismohost.api.Speed;
import org.gismohost.api.StateView;
import org.gismohost.api.TankView;
import org.gismohost.api.Terrain;
import org.gismohost.api.TerrainType;

/**
 * The views of a lock, packed. Coordinates take one byte each, and the maps come first, as runs of
 * cells.
 *
 * @param base64 the deflated bytes
 */
record Views(String base64) {
  private static final int FIELD = 256;
  private static final int MAX_RUN = 255;

  /** A short name that follows from the content, so that locks can share one copy. */
  String name() {
    return UUID.nameUUIDFromBytes(Base64.getDecoder().decode(base64)).toString().substring(0, 8);
  }

  static Views pack(List<StateView> views) {
    List<Terrain> maps = views.stream().map(StateView::terrain).distinct().toList();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
      out.writeByte(maps.size());
      for (Terrain map : maps) {
        writeMap(out, map);
      }
      out.writeShort(views.size());
      for (StateView view : views) {
        out.writeUTF(view.matchId());
        out.writeShort(view.impulse());
        out.writeByte(maps.indexOf(view.terrain()));
        writeTanks(out, view.ownTanks());
        writeTanks(out, view.visibleTanks());
        out.writeByte(view.blockhouses().size());
        for (BlockhouseView base : view.blockhouses()) {
          writeBytes(out, base.side(), base.x(), base.y(), base.hitsTaken());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Views(Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  /** Throws IllegalArgumentException if the bytes are damaged. */
  List<StateView> unpack() {
    ByteArrayInputStream bytes = new ByteArrayInputStream(Base64.getDecoder().decode(base64));
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(new InflaterInputStream(bytes)))) {
      List<Terrain> maps = new ArrayList<>();
      for (int left = in.readUnsignedByte(); left > 0; left--) {
        maps.add(readMap(in));
      }
      List<StateView> views = new ArrayList<>();
      for (int left = in.readUnsignedShort(); left > 0; left--) {
        views.add(
            new StateView(
                in.readUTF(),
                in.readUnsignedShort(),
                maps.get(in.readUnsignedByte()),
                readTanks(in),
                readTanks(in),
                readBases(in)));
      }
      return views;
    } catch (IOException | IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("the views are damaged", e);
    }
  }

  private static void writeMap(DataOutputStream out, Terrain map) throws IOException {
    for (int cell = 0; cell < FIELD * FIELD; ) {
      TerrainType type = map.at(cell % FIELD, cell / FIELD);
      int start = cell;
      while (cell < Math.min(FIELD * FIELD, start + MAX_RUN)
          && map.at(cell % FIELD, cell / FIELD) == type) {
        cell++;
      }
      writeBytes(out, type.wire(), cell - start);
    }
  }

  private static Terrain readMap(DataInputStream in) throws IOException {
    Terrain.Builder map = Terrain.builder();
    for (int cell = 0; cell < FIELD * FIELD; ) {
      TerrainType type = TerrainType.fromWire(in.readUnsignedByte());
      int end = cell + in.readUnsignedByte();
      for (int at = cell; at < end && type != TerrainType.PLAIN; at++) {
        map.set(at % FIELD, at / FIELD, type);
      }
      cell = end;
    }
    return map.build();
  }

  private static void writeTanks(DataOutputStream out, List<TankView> tanks) throws IOException {
    out.writeByte(tanks.size());
    for (TankView tank : tanks) {
      writeBytes(out, tank.id(), tank.side(), tank.x(), tank.y(), tank.heading().wire());
      writeBytes(
          out, tank.speed().wire(), tank.turretHeading().wire(), tank.ammo(), tank.hitsTaken());
    }
  }

  private static List<TankView> readTanks(DataInputStream in) throws IOException {
    List<TankView> tanks = new ArrayList<>();
    for (int left = in.readUnsignedByte(); left > 0; left--) {
      tanks.add(
          new TankView(
              in.readUnsignedByte(),
              in.readUnsignedByte(),
              in.readUnsignedByte(),
              in.readUnsignedByte(),
              Heading.fromWire(in.readUnsignedByte()),
              Speed.fromWire(in.readUnsignedByte()),
              Heading.fromWire(in.readUnsignedByte()),
              in.readUnsignedByte(),
              in.readUnsignedByte()));
    }
    return tanks;
  }

  private static List<BlockhouseView> readBases(DataInputStream in) throws IOException {
    List<BlockhouseView> bases = new ArrayList<>();
    for (int left = in.readUnsignedByte(); left > 0; left--) {
      bases.add(
          new BlockhouseView(
              in.readUnsignedByte(),
              in.readUnsignedByte(),
              in.readUnsignedByte(),
              in.readUnsignedByte()));
    }
    return bases;
  }

  private static void writeBytes(DataOutputStream out, int... values) throws IOException {
    for (int value : values) {
      out.writeByte(value);
    }
  }
}
