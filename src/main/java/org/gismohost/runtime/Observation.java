package org.gismohost.runtime;

/** What the watchdog has seen of one call. Only its thread touches this. */
final class Observation {
  static final long UNREAD = Long.MIN_VALUE;

  /** When the call last had a turn on a core. */
  long lastTurn;

  /** When its last turn ended, and the thread's CPU time at the look after that. */
  long heldAt;

  long cpuWhenHeld = UNREAD;
  long cpuAtLastLook = UNREAD;

  /** The least share of the heap in use at any look since the call began. */
  double lowestHeap = 1;

  /** The thread's allocation counter at an early look, or -1. */
  private long allocatedAtFirst = -1;

  boolean seenStopped;
  long seenStoppedAt;
  boolean abandoned;

  private Observation(long began) {
    lastTurn = began;
  }

  static Observation of(Call call) {
    if (call.observation == null) {
      call.observation = new Observation(call.began());
    }
    return call.observation;
  }

  void noteHeap(Call call, double used, long now) {
    lowestHeap = Math.min(lowestHeap, used);
    if (allocatedAtFirst < 0 && now - call.began() > Watchdog.TICK / 2) {
      allocatedAtFirst = ThreadMeters.allocatedBytes(call.thread());
    }
  }

  /** The bytes that the call has allocated since that early look. */
  long allocatedBy(Call call) {
    return allocatedAtFirst < 0 ? 0 : ThreadMeters.allocatedBytes(call.thread()) - allocatedAtFirst;
  }
}
