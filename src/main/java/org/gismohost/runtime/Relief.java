package org.gismohost.runtime;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Makes room on the heap, by the mildest means that is enough. Only the watchdog uses it.
 *
 * <p>A strategy can fill what is left faster than anyone can find out whom to blame. So meanwhile
 * the {@link Gate} keeps new decisions out, and those that allocate heavily are held. Each step has
 * a look of its own: in between, the watchdog sees to deadlines and lets go of the calls that it
 * saw, which would keep their revisions in memory.
 */
final class Relief {
  /** Above this share, idle revisions unload and a decision that grew the heap is stopped. */
  static final double PRESSURE = 0.6;

  /** Above this share, some revision is loaded afresh even if no one decision is to blame. */
  static final double CRITICAL = 0.8;

  private static final double NOTABLE_GROWTH = 0.1;
  private static final double NOTABLE_ALLOCATION = 0.05;

  private double live;
  private boolean triedUnloading;
  private boolean triedBlame;

  /** The ID of the revision that was loaded afresh, until there is room to log it. */
  private @Nullable String reloaded;

  /** The share of the heap that was in use after the last step's collection. */
  double live() {
    return live;
  }

  /** Collects, takes the next measure if there is need, and says whether another step is due. */
  boolean step(List<Call> calls) {
    holdSuspects(calls);
    live = Heap.live();
    if (live >= PRESSURE && (Residents.anyLeaving() || unloadIdle() || blame(calls))) {
      return true;
    }
    triedUnloading = false;
    triedBlame = false;
    logReload();
    return false;
  }

  /** {@link Turns} lets them go again. There is no lambda here, as linking one takes too long. */
  private static void holdSuspects(List<Call> calls) {
    for (Call call : calls) {
      if (call.stopped() == null && Heap.share(allocatedBy(call)) >= NOTABLE_ALLOCATION) {
        call.hold(true);
        call.insist(true);
      }
    }
  }

  private static long allocatedBy(Call call) {
    return call.loaded().hasCheckpoints() ? Observation.of(call).allocatedBy(call) : 0;
  }

  private boolean unloadIdle() {
    if (triedUnloading) {
      return false;
    }
    triedUnloading = true;
    return Residents.unloadIdle() > 0;
  }

  private boolean blame(List<Call> calls) {
    if (triedBlame) {
      return false;
    }
    triedBlame = true;
    return stopHoarders(calls) || (live >= CRITICAL && reloadLikeliestLeak());
  }

  private boolean stopHoarders(List<Call> calls) {
    Map<Loaded, Long> allocated = new HashMap<>();
    for (Call call : calls) {
      if (live - Observation.of(call).lowestHeap >= NOTABLE_GROWTH || live >= CRITICAL) {
        allocated.merge(call.loaded(), allocatedBy(call), Long::sum);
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
        call.hold(false);
      }
    }
    return !allocated.isEmpty();
  }

  private boolean reloadLikeliestLeak() {
    Revision likeliest =
        Residents.all().stream()
            .filter(revision -> Heap.share(revision.allocatedBytes()) >= NOTABLE_ALLOCATION)
            .max(Comparator.comparingLong(Revision::allocatedBytes))
            .orElse(null);
    if (likeliest == null) {
      return false;
    }
    likeliest.discard();
    reloaded = likeliest.id();
    return true;
  }

  private void logReload() {
    String id = reloaded;
    reloaded = null;
    if (id != null) {
      LoggerFactory.getLogger(HeapWatch.class)
          .warn(
              "The heap is nearly full. Revision {} has allocated the most, so it is loaded afresh."
                  + " Look for a field that only grows, or raise -Xmx.",
              id);
    }
  }
}
