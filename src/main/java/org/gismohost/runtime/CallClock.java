package org.gismohost.runtime;

import java.time.Duration;

/**
 * Measures one decision against its budget.
 *
 * <p>Reading a thread's CPU clock is a system call, which would cost more than a simple decision.
 * So it is first read when the watchdog finds the decision running, or when the strategy asks for
 * the time. The few milliseconds before that are not charged.
 */
final class CallClock {
  /** A strategy is stopped this long before the deadline, so that its answer leaves in time. */
  private static final long MAX_LEAD = 10_000_000;

  private static final long CPU_READ_INTERVAL = 200_000;

  final long asked;
  final boolean enforced;

  /** When the strategy must stop. */
  final long stopAt;

  /** When to answer without the strategy, if it has not stopped. */
  final long answerAt;

  private final Budget budget;
  private final long allowed;
  private boolean sampled;
  private long cpuAtFirstSample;
  private long lastSampleAt;
  private long cpuUsed;
  private long slept;

  CallClock(Budget budget) {
    this.budget = budget;
    asked = System.nanoTime();
    enforced = budget.enforced();
    allowed = budget.allowedNanos(asked);
    long wall = budget.wallNanos(asked);
    long lead = Math.max(0, Math.min(MAX_LEAD, wall / 20));
    stopAt = asked + wall - lead;
    answerAt = asked + wall - lead / 4;
  }

  /** Whether the budget is used up. */
  boolean spent(Thread thread, long now) {
    if (!enforced) {
      return false;
    }
    return now - stopAt >= 0 || (budget.countsCpu() && used(thread, now) > allowed);
  }

  /** Whether a decision that has just ended took too long. It costs nothing if it was quick. */
  boolean endedLate(Thread thread, long now) {
    return now - asked > allowed && spent(thread, now);
  }

  /** Charges time in which the thread was seen asleep or blocked. */
  synchronized void addSleep(long nanos) {
    slept += nanos;
  }

  Duration timeLeft(Thread thread, long reserve) {
    long now = System.nanoTime();
    long used = budget.countsCpu() ? used(thread, now) : now - asked;
    long left = Math.min(Math.min(allowed, budget.offeredNanos()) - used, stopAt - now - reserve);
    return Duration.ofNanos(Math.max(0, left));
  }

  String describe() {
    return "the budget of " + Math.max(0, Math.round(allowed / 1e6)) + " ms";
  }

  private synchronized long used(Thread thread, long now) {
    if (!sampled || now - lastSampleAt >= CPU_READ_INTERVAL) {
      long cpu = ThreadMeters.cpuNanos(thread);
      if (!sampled) {
        sampled = true;
        cpuAtFirstSample = cpu;
      }
      cpuUsed = cpu - cpuAtFirstSample;
      lastSampleAt = now;
    }
    return cpuUsed + slept;
  }
}
