package org.gismohost.api;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/**
 * A tank, yours or the enemy's, at the start of an impulse.
 *
 * @param id names the tank for the whole match
 * @param side 0 or 1
 * @param x its cell, counted eastward
 * @param y its cell, counted southward
 * @param heading where the hull points
 * @param speed how it moves along its heading
 * @param turretHeading where the gun points, by the compass and not relative to the hull
 * @param ammo rounds left
 * @param hitsTaken hits so far
 */
public record TankView(
    int id,
    int side,
    int x,
    int y,
    Heading heading,
    Speed speed,
    Heading turretHeading,
    int ammo,
    int hitsTaken) {

  /** How far a gun reaches, in cells. */
  public static final int GUN_RANGE = 100;

  /** Refuses null. */
  public TankView {
    requireNonNull(heading, "heading");
    requireNonNull(speed, "speed");
    requireNonNull(turretHeading, "turretHeading");
  }

  /** The straight-line distance from this tank to a cell. */
  public double distanceTo(int cellX, int cellY) {
    double dx = (double) cellX - x;
    double dy = (double) cellY - y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The compass point nearest to a cell, or the hull's heading for the tank's own cell. */
  public Heading bearingTo(int cellX, int cellY) {
    return heading.toward((long) cellX - x, (long) cellY - y);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TankView that
        && id == that.id
        && side == that.side
        && x == that.x
        && y == that.y
        && heading == that.heading
        && speed == that.speed
        && turretHeading == that.turretHeading
        && ammo == that.ammo
        && hitsTaken == that.hitsTaken;
  }

  /** Is the same in every JVM, unlike an enum's, so a {@code HashMap} of tanks keeps its order. */
  @Override
  public int hashCode() {
    return Arrays.hashCode(
        new int[] {
          id,
          side,
          x,
          y,
          heading.ordinal(),
          speed.ordinal(),
          turretHeading.ordinal(),
          ammo,
          hitsTaken
        });
  }
}
