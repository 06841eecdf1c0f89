package org.gismohost.runtime;

import java.time.Duration;
import java.util.List;

/**
 * Notices that the heap is filling, and starts a {@link Relief}. The watchdog calls it at each
 * look.
 *
 * <p>A heap that is nearly full may be mostly garbage, and to find out takes a full collection. So
 * being above the trigger is not enough: there must be a sign that waiting will not help. After a
 * relief the trigger moves up, so that a host which is simply well filled is not collected over and
 * over.
 */
final class HeapWatch {
  /** Above this share, the next collection could leave no room to act in. */
  private static final double BRIM = 0.9;

  private static final double HIGHEST_TRIGGER = 0.97;
  private static final double LEAST_RISE = 0.02;
  private static final long NOT_ABOVE = -1;

  /** A relief ends by itself. The limit is for a watchdog that cannot go on. */
  private static final Gate GATE = new Gate(Duration.ofSeconds(1));

  private static volatile boolean tight;
  private static volatile double trigger = Relief.PRESSURE;

  private final Relief relief = new Relief();
  private long collectionsWhenAbove = NOT_ABOVE;
  private boolean exhausted;

  /** Whether decisions should count what they allocate, as evidence about a slow leak. */
  static boolean tight() {
    return tight;
  }

  /** Whether so much more fits below the critical share, if need be without the idle revisions. */
  static boolean hasRoomFor(long bytes) {
    double most = Relief.CRITICAL - Heap.share(bytes);
    return most > 0
        && (Heap.used() < most
            || Heap.live() < most
            || (Residents.unloadIdle() > 0 && Heap.live() < most));
  }

  /**
   * Runs before each decision, and waits if the heap is critical and room is being made. A leak of
   * many short decisions could fill the rest of the heap between two looks, so at that level each
   * looks for itself.
   *
   * @return whether it had to wait
   */
  static boolean awaitRoom(CallClock clock) {
    double used = tight ? Heap.used() : 0;
    if (used < Relief.CRITICAL) {
      return false;
    }
    if (used >= trigger && isPastYoungCollections(used)) {
      GATE.close();
      Watchdog.alert();
      Watchdog.lookNow();
    }
    return GATE.pass(clock);
  }

  /** Notes that the watchdog itself could not allocate. */
  void exhausted() {
    exhausted = true;
  }

  /** Does one round, and says whether a relief is under way and needs another. */
  boolean look(List<Call> calls, long now) {
    double used = Heap.used();
    for (Call call : calls) {
      Observation.of(call).noteHeap(call, used, now);
    }
    trigger = Math.min(trigger, triggerAbove(used));
    if (!tight && used >= Relief.PRESSURE) {
      tight = true;
    }
    if (!GATE.closed() && !exhausted && !staysAboveTrigger(used, calls)) {
      return false;
    }
    GATE.close();
    if (relief.step(calls, now)) {
      return true;
    }
    trigger = triggerAbove(relief.live());
    exhausted = false;
    collectionsWhenAbove = NOT_ABOVE;
    GATE.open();
    return false;
  }

  /**
   * A quarter of the way from what may be live to a full heap. It does not leap over the critical
   * share: G1 wastes the ends of its regions, and with large arrays runs out soon after that.
   */
  private static double triggerAbove(double live) {
    double highest =
        live < Relief.CRITICAL ? Math.max(Relief.CRITICAL, live + LEAST_RISE) : HIGHEST_TRIGGER;
    return Math.min(highest, Math.max(Relief.PRESSURE, live + (1 - live) / 4));
  }

  /** Whether a young collection would come too late, or would not touch what is there. */
  private static boolean isPastYoungCollections(double used) {
    return used >= BRIM || Heap.old() >= trigger;
  }

  private boolean staysAboveTrigger(double used, List<Call> calls) {
    if (used < trigger) {
      collectionsWhenAbove = NOT_ABOVE;
      return false;
    }
    if (isPastYoungCollections(used) || Relief.anyHoards(calls)) {
      return true;
    }
    if (collectionsWhenAbove == NOT_ABOVE) {
      collectionsWhenAbove = Heap.collections();
    }
    return Heap.collections() != collectionsWhenAbove;
  }
}
