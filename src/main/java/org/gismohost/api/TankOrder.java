package org.gismohost.api;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One tank's order for one impulse.
 *
 * <p>The speed may change by one step. The hull may turn one step, or two if the ordered speed is
 * {@link Speed#HALTED}. The referee rejects an order that breaks either limit as a whole, so prefer
 * {@link #builder}, which takes goals and steps toward them:
 *
 * <pre>{@code
 * TankOrder.builder(tank).speedToward(Speed.HALTED).fireAt(enemy.x(), enemy.y()).build()
 * }</pre>
 *
 * @param tankId one of your own tanks
 * @param speed the new speed
 * @param heading the hull's new heading
 * @param turretHold true if the turret only turns along with the hull
 * @param turretHeading unless held, the turret's goal: it follows the hull's turn, and then turns
 *     up to two steps toward this. Any goal is legal
 * @param fire whether to fire a round
 * @param targetX the cell to fire at
 * @param targetY the cell to fire at
 */
public record TankOrder(
    int tankId,
    Speed speed,
    Heading heading,
    boolean turretHold,
    Heading turretHeading,
    boolean fire,
    int targetX,
    int targetY) {

  private static final int TURRET_STEPS = 2;

  /** Refuses null. */
  public TankOrder {
    requireNonNull(speed, "speed");
    requireNonNull(heading, "heading");
    requireNonNull(turretHeading, "turretHeading");
  }

  /** The order to keep speed and heading, with the turret held and no shot. */
  public static TankOrder hold(TankView tank) {
    return new TankOrder(tank.id(), tank.speed(), tank.heading(), true, Heading.N, false, 0, 0);
  }

  /** Starts an order for a tank. With no goals it builds the {@link #hold} order. */
  public static Builder builder(TankView tank) {
    return new Builder(tank);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TankOrder that
        && tankId == that.tankId
        && speed == that.speed
        && heading == that.heading
        && turretHold == that.turretHold
        && turretHeading == that.turretHeading
        && fire == that.fire
        && targetX == that.targetX
        && targetY == that.targetY;
  }

  /** Is the same in every JVM, unlike an enum's, so a {@code HashSet} of orders keeps its order. */
  @Override
  public int hashCode() {
    return Objects.hash(
        tankId,
        speed.ordinal(),
        heading.ordinal(),
        turretHold,
        turretHeading.ordinal(),
        fire,
        targetX,
        targetY);
  }

  /** Whether the referee accepts this order's speed and heading for the tank. */
  public boolean isLegalFor(TankView tank) {
    return keepsSpeedLimit(tank) && keepsTurnLimit(tank);
  }

  /** Says which limit this order breaks for the tank, or nothing if it is legal. */
  public Optional<String> whyIllegalFor(TankView tank) {
    if (!keepsSpeedLimit(tank)) {
      return Optional.of(
          "speed may change by 1 step, but the order goes from " + tank.speed() + " to " + speed);
    }
    if (!keepsTurnLimit(tank)) {
      String limit = speed.turnAllowance() == 1 ? "1 step" : "2 steps";
      String turn = tank.heading().turnDistance(heading) + ", from " + tank.heading();
      return Optional.of(
          "the hull may turn "
              + limit
              + " at "
              + speed
              + ", but the order turns "
              + turn
              + " to "
              + heading);
    }
    return Optional.empty();
  }

  /** The nearest legal order: speed and then heading step toward this order's. */
  public TankOrder steppedFor(TankView tank) {
    Speed newSpeed = tank.speed().stepToward(speed);
    Heading newHeading = tank.heading().stepToward(heading, newSpeed.turnAllowance());
    return new TankOrder(
        tankId, newSpeed, newHeading, turretHold, turretHeading, fire, targetX, targetY);
  }

  /**
   * Where the tank's gun points after this order, which is where it fires. An illegal order leaves
   * the turret as it is.
   */
  public Heading turretAfter(TankView tank) {
    if (!isLegalFor(tank)) {
      return tank.turretHeading();
    }
    Heading carried = tank.turretHeading().turned(heading.wire() - tank.heading().wire());
    return turretHold ? carried : carried.stepToward(turretHeading, TURRET_STEPS);
  }

  private boolean keepsSpeedLimit(TankView tank) {
    return tank.speed().stepToward(speed) == speed;
  }

  private boolean keepsTurnLimit(TankView tank) {
    return tank.heading().turnDistance(heading) <= speed.turnAllowance();
  }

  /** Takes goals in any order, however far away, and builds the legal order nearest to them. */
  public static final class Builder {
    private final TankView tank;
    private Speed speedGoal;
    private Heading headingGoal;
    private @Nullable Heading turretGoal;
    private boolean fire;
    private int targetX;
    private int targetY;

    private Builder(TankView tank) {
      this.tank = tank;
      this.speedGoal = tank.speed();
      this.headingGoal = tank.heading();
    }

    /** Changes speed one step toward the goal. */
    public Builder speedToward(Speed goal) {
      speedGoal = requireNonNull(goal, "goal");
      return this;
    }

    /** Turns the hull toward the goal, as far as the new speed allows. */
    public Builder turnToward(Heading goal) {
      headingGoal = requireNonNull(goal, "goal");
      return this;
    }

    /** Turns the hull toward a cell, as far as the new speed allows. */
    public Builder turnToward(int x, int y) {
      return turnToward(tank.bearingTo(x, y));
    }

    /** Turns the turret toward the goal. */
    public Builder aim(Heading goal) {
      turretGoal = requireNonNull(goal, "goal");
      return this;
    }

    /** Turns the turret toward a cell. */
    public Builder aim(int x, int y) {
      return aim(tank.bearingTo(x, y));
    }

    /**
     * Fires at a cell, and turns the turret toward it unless {@code aim} gives another goal. The
     * round is spent even if the turret does not get there: see {@link TankOrder#turretAfter}.
     */
    public Builder fireAt(int x, int y) {
      fire = true;
      targetX = x;
      targetY = y;
      return this;
    }

    /** Fires at the cell of an enemy tank, as {@link #fireAt(int, int)} does. */
    public Builder fireAt(TankView enemy) {
      return fireAt(enemy.x(), enemy.y());
    }

    /** The order, which is always legal for the tank. */
    public TankOrder build() {
      Heading turret = turretGoal == null && fire ? tank.bearingTo(targetX, targetY) : turretGoal;
      return new TankOrder(
              tank.id(),
              speedGoal,
              headingGoal,
              turret == null,
              turret == null ? Heading.N : turret,
              fire,
              targetX,
              targetY)
          .steppedFor(tank);
    }
  }
}
