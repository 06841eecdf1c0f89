package org.gismohost.runtime;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * Keeps strategies from filling the heap. The watchdog calls it at each look.
 *
 * <p>A heap that is nearly full may be mostly garbage. So nothing happens until it stays above the
 * trigger through a collection, or the old generation alone reaches it, and a full collection then
 * confirms it. After that the trigger moves up, so that a host which is simply well filled is not
 * collected over and over.
 */
final class HeapWatch {
  /** Above this share, idle revisions unload and a decision that grew the heap is stopped. */
  static final double PRESSURE = 0.6;

  /** Above this share, some revision is loaded afresh even if no one decision is to blame. */
  private static final double CRITICAL = 0.8;

  /** Above this share, the next collection could leave no room to act in. */
  private static final double BRIM = 0.9;

  private static final double NOTABLE_GROWTH = 0.1;
  private static final double NOTABLE_ALLOCATION = 0.05;
  private static final long NOT_ABOVE = -1;

  private static volatile boolean tight;

  private double trigger = PRESSURE;
  private long collectionsWhenAbove = NOT_ABOVE;
  private boolean exhausted;

  /** Whether decisions should count what they allocate, as evidence about a slow leak. */
  static boolean tight() {
    return tight;
  }

  /** Whether so much more fits below the critical share, if need be without the idle revisions. */
  static boolean hasRoomFor(long bytes) {
    double most = CRITICAL - Heap.share(bytes);
    return most > 0
        && (Heap.used() < most
            || Heap.live() < most
            || (Residents.unloadIdle() > 0 && Heap.live() < most));
  }

  /** Notes that the watchdog itself could not allocate. */
  void exhausted() {
    exhausted = true;
  }

  void look(List<Call> calls, long now) {
    double used = Heap.used();
    for (Call call : calls) {
      Observation seen = Observation.of(call);
      seen.lowestHeap = Math.min(seen.lowestHeap, used);
      if (seen.allocatedAtFirst < 0 && now - call.began() > Watchdog.TICK / 2) {
        seen.allocatedAtFirst = ThreadMeters.allocatedBytes(call.thread());
      }
    }
    if (used < PRESSURE) {
      trigger = PRESSURE;
    } else if (!tight) {
      tight = true;
    }
    if (used < trigger && !exhausted) {
      collectionsWhenAbove = NOT_ABOVE;
    } else if (exhausted
        || used >= BRIM
        || Heap.old() >= trigger
        || (collectionsWhenAbove != NOT_ABOVE && Heap.collections() != collectionsWhenAbove)) {
      relieve(calls);
      exhausted = false;
      collectionsWhenAbove = NOT_ABOVE;
    } else if (collectionsWhenAbove == NOT_ABOVE) {
      collectionsWhenAbove = Heap.collections();
    }
  }

  private void relieve(List<Call> calls) {
    double live = Heap.live();
    if (live >= PRESSURE && Residents.unloadIdle() > 0) {
      live = Heap.live();
    }
    if (live >= PRESSURE && !stopHoarder(calls, live) && live >= CRITICAL) {
      reloadLikeliestLeak();
    }
    trigger = Math.min(0.97, Math.max(PRESSURE, live + (1 - live) / 4));
  }

  private static boolean stopHoarder(List<Call> calls, double live) {
    Map<Loaded, Long> allocated = new HashMap<>();
    for (Call call : calls) {
      Observation seen = Observation.of(call);
      boolean grew = live - seen.lowestHeap >= NOTABLE_GROWTH || live >= CRITICAL;
      if (grew && seen.allocatedAtFirst >= 0 && call.loaded().hasCheckpoints()) {
        long bytes = ThreadMeters.allocatedBytes(call.thread()) - seen.allocatedAtFirst;
        allocated.merge(call.loaded(), bytes, Long::sum);
      }
    }
    // Allocating is not keeping. Each suspect loses one impulse, where a wrong guess between them
    // could lose the process.
    allocated.values().removeIf(bytes -> Heap.share(bytes) < NOTABLE_ALLOCATION);
    String message = "was stopped with the heap " + Math.round(live * 100) + "% full";
    for (Call call : calls) {
      if (allocated.containsKey(call.loaded())) {
        call.stop(Fault.of(Fault.Kind.MEMORY, "the strategy kept allocating and " + message));
        call.commander.revision.discard(call.loaded());
      }
    }
    return !allocated.isEmpty();
  }

  private static void reloadLikeliestLeak() {
    Residents.all().stream()
        .filter(revision -> Heap.share(revision.allocatedBytes()) >= NOTABLE_ALLOCATION)
        .max(Comparator.comparingLong(Revision::allocatedBytes))
        .ifPresent(
            revision -> {
              revision.discard();
              LoggerFactory.getLogger(HeapWatch.class)
                  .warn(
                      "The heap is nearly full. Revision {} has allocated the most, so it is loaded"
                          + " afresh. Look for a field that only grows, or raise -Xmx.",
                      revision.id());
            });
  }
}
