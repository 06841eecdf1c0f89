package org.gismohost.referee;

import java.util.ArrayList;
import java.util.List;
import org.gismohost.api.BlockhouseView;
import org.gismohost.api.Speed;

/**
 * Moves all tanks at once, one cell at a time. A tank halts in front of a cell that is impassable,
 * that a unit holds as the step begins, or that another tank would enter in the same step.
 */
record Traffic(
    Rules.Movement movement, Ground ground, List<Tank> tanks, List<BlockhouseView> blockhouses) {

  private record Move(Tank tank, int x, int y) {}

  void move() {
    for (int step = 1; step <= Math.max(movement.aheadFull(), movement.backHalf()); step++) {
      List<Move> moves = possibleMoves(step);
      for (Move move : moves) {
        if (isContested(move, moves)) {
          move.tank.speed = Speed.HALTED;
        } else {
          move.tank.x = move.x;
          move.tank.y = move.y;
        }
      }
    }
  }

  /** The moves into free cells. A tank that faces any other cell is halted. */
  private List<Move> possibleMoves(int step) {
    List<Move> moves = new ArrayList<>(tanks.size());
    for (Tank tank : tanks) {
      int cells = movement.cells(tank.speed);
      if (Math.abs(cells) >= step) {
        int x = tank.x + Integer.signum(cells) * tank.heading.dx();
        int y = tank.y + Integer.signum(cells) * tank.heading.dy();
        if (isFree(x, y)) {
          moves.add(new Move(tank, x, y));
        } else {
          tank.speed = Speed.HALTED;
        }
      }
    }
    return moves;
  }

  private boolean isFree(int x, int y) {
    for (Tank tank : tanks) {
      if (tank.x == x && tank.y == y) {
        return false;
      }
    }
    for (BlockhouseView house : blockhouses) {
      if (house.x() == x && house.y() == y) {
        return false;
      }
    }
    return ground.isPassable(x, y);
  }

  private static boolean isContested(Move move, List<Move> moves) {
    for (Move other : moves) {
      if (other.tank != move.tank && other.x == move.x && other.y == move.y) {
        return true;
      }
    }
    return false;
  }
}
