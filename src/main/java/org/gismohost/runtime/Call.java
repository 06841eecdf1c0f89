package org.gismohost.runtime;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.gismohost.api.StateView;
import org.gismohost.runtime.Fault.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One decision, from the asking to the end. One thread runs it, and others may hold or stop it.
 *
 * <p>Stopping and ending take this object's lock. So an interrupt never reaches the thread's next
 * piece of work, and a call that was stopped never yields orders.
 */
final class Call {
  private static final int MAX_NOTES = 16;
  private static final int MAX_NOTE_LENGTH = 500;

  private static final Fault NO_ROOM_IN_TIME =
      Fault.of(Kind.UNAVAILABLE, "the host spent the whole budget making room on its heap");

  final Commander commander;
  final CallClock clock;
  final @Nullable Job job;

  /** What the watchdog remembers of this call. */
  @Nullable Observation observation;

  private final StateView view;

  // Set before the call shows in its runner, and not changed after.
  private @Nullable Thread thread;
  private @Nullable Instance instance;
  private long began;

  private volatile @Nullable Fault stopped;
  private volatile boolean held;
  private volatile long longestWait;
  private boolean insisted;
  private boolean parked;
  private boolean ringing;
  private boolean ended;
  private boolean interrupted;
  private boolean located;
  private int openInitializers;
  private boolean missedClass;
  private @Nullable List<String> notes;
  private Printer.@Nullable Line line;

  Call(Commander commander, StateView view, Budget budget, @Nullable Job job) {
    this.commander = commander;
    this.view = view;
    this.clock = new CallClock(budget);
    this.job = job;
  }

  Decision run() {
    Runner runner = Runner.current();
    if (HeapWatch.awaitRoom(clock) && job != null && job.expired(System.nanoTime())) {
      return Decision.failed(NO_ROOM_IN_TIME, 0);
    }

    Instance kept = commander.instance;
    Instance used = kept == null ? commander.revision.newInstance(commander) : kept;
    Alarm alarm = used.loaded.alarm;
    thread = runner.thread;
    instance = used;
    began = job == null ? clock.asked : System.nanoTime();
    long allocatedBefore = HeapWatch.tight() ? ThreadMeters.allocatedBytes(runner.thread) : -1;
    Call outer = runner.begin(this);
    Decision decision;
    try {
      alarm.stopStrays(false);
      decision = used.decide(view, this);
    } finally {
      end();
      runner.end(outer);
    }
    if (allocatedBefore >= 0) {
      alarm.allocated.addAndGet(ThreadMeters.allocatedBytes(runner.thread) - allocatedBefore);
    }
    return settle(decision, used);
  }

  private synchronized void end() {
    ended = true;
    updateAlarm();
    if (interrupted) {
      Thread.interrupted();
    }
  }

  private Decision settle(Decision decision, Instance used) {
    Fault stop = stopped;
    Fault fault = stop == null ? decision.fault() : stop;
    if (line != null) {
      line.finish();
    }
    boolean cutShort = stop != null || (fault != null && fault.kind() == Kind.STACK_OVERFLOW);
    boolean brokeInitializer = cutShort && openInitializers > 0;
    if (fault != null && fault.kind() == Kind.MEMORY) {
      commander.revision.discard(used.loaded);
    } else if (brokeInitializer || used.loaded.alarm.spoiled) {
      // The JVM never tries a failed static initializer again, so only a new loader can.
      commander.revision.retire(used.loaded);
    }
    if ((brokeInitializer || missedClass) && used.loaded.retired) {
      commander.revision.drop(commander, used);
    }
    if (commander.closed()) {
      commander.revision.leave(commander);
    }
    if (stop != null) {
      return failure(stop);
    }
    boolean late = fault == null && clock.endedLate(thread(), began + decision.nanos());
    return late ? failure(overrun()) : decision;
  }

  /** Makes the strategy unwind, once it is not held. The first reason is the one that counts. */
  void stop(Fault reason) {
    synchronized (this) {
      if (ended || stopped != null) {
        return;
      }
      stopped = reason;
      // Before anyone can answer, so that the seat's next decision never shares this instance.
      commander.revision.drop(commander, requireNonNull(instance));
      updateAlarm();
      interrupt();
    }
    if (loaded().alarm.threads.possible) {
      Strays.sweep(loaded().alarm);
    }
  }

  /** Wakes a stopped strategy that sleeps or waits. */
  synchronized void interrupt() {
    if (!ended && !parked && thread != Thread.currentThread()) {
      interrupted = true;
      thread().interrupt();
    }
  }

  /** Has the strategy wait when it next asks for the time, or lets it go on. */
  void hold(boolean hold) {
    if (held != hold) {
      synchronized (this) {
        held = hold;
        updateAlarm();
        notifyAll();
      }
    }
  }

  /** Whether it is held, and does not wait yet. */
  synchronized boolean overstays() {
    return held && !parked;
  }

  /** Says whether a hold is to take effect at the very next checkpoint. */
  synchronized void insist(boolean insist) {
    insisted = insist;
    updateAlarm();
  }

  void atCheckpoint() {
    if (held) {
      waitForTurn();
    }
    if (stopped != null) {
      if (!located) {
        locate(new Throwable().getStackTrace());
      }
      if (openInitializers > 0) {
        // At once, for the seats that are waiting for that class.
        loaded().alarm.spoiled = true;
      }
      throw new Stop();
    }
  }

  /** Counts the static initializers that this call has begun (1) and not finished (-1). */
  void countInitializer(int change) {
    openInitializers += change;
  }

  private synchronized void waitForTurn() {
    parked = true;
    long since = System.nanoTime();
    try {
      updateAlarm();
      while (held) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      parked = false;
      longestWait = Math.max(longestWait, System.nanoTime() - since);
      updateAlarm();
    }
  }

  private void updateAlarm() {
    boolean wanted = !ended && (stopped != null || (held && insisted && !parked));
    if (wanted != ringing) {
      ringing = wanted;
      loaded().alarm.request(wanted);
    }
  }

  /** Adds to the reason for stopping where the strategy was. */
  synchronized void locate(StackTraceElement[] stack) {
    if (stopped != null && !located) {
      located = true;
      if (job == null || !job.answered()) {
        stopped = Faults.located(stopped, stack);
      }
    }
  }

  synchronized void threw(Throwable thrown) {
    missedClass = thrown instanceof NoClassDefFoundError;

    if (stopped != null && !(thrown instanceof Stop) && thrown.getClass().getModule().isNamed()) {
      // Most likely an interrupted sleep. A strategy's own exception class could run any code here.
      locate(thrown.getStackTrace());
    }
  }

  synchronized void note(String text) {
    if (notes == null) {
      notes = new ArrayList<>();
    }
    if (notes.size() < MAX_NOTES) {
      boolean fits = text.length() <= MAX_NOTE_LENGTH;
      boolean splitsPair = !fits && Character.isLowSurrogate(text.charAt(MAX_NOTE_LENGTH));
      notes.add(fits ? text : text.substring(0, MAX_NOTE_LENGTH - (splitsPair ? 1 : 0)));
    }
  }

  synchronized List<String> notes() {
    return notes == null ? List.of() : List.copyOf(notes);
  }

  /** Collects what the deciding thread prints. */
  Printer.Line line() {
    if (line == null) {
      line = loaded().alarm.printer.newLine(commander.logTag);
    }
    return line;
  }

  Decision failure(Fault fault) {
    return new Decision(List.of(), false, fault, List.of(), notes(), runNanos());
  }

  Fault overrun() {
    return Fault.of(
        Kind.OVERRUN, requireNonNull(instance).step() + " ran past " + clock.describe());
  }

  /** One that takes turns is told of less, since it may need another turn in which to finish. */
  Duration timeLeft() {
    if (thread == Thread.currentThread()) {
      Alarm alarm = loaded().alarm;
      if (!alarm.watchesClock) {
        alarm.watchesClock = true;
      }
      if (held) {
        waitForTurn();
      }
    }
    return clock.timeLeft(thread(), 2 * longestWait);
  }

  long runNanos() {
    return System.nanoTime() - began;
  }

  long began() {
    return began;
  }

  /** Whether the strategy was constructed and its {@code start} returned. */
  boolean started() {
    return instance != null && instance.started();
  }

  boolean held() {
    return held;
  }

  @Nullable Fault stopped() {
    return stopped;
  }

  Thread thread() {
    return requireNonNull(thread);
  }

  @Nullable Alarm alarmIfRun() {
    return instance == null ? null : instance.loaded.alarm;
  }

  Loaded loaded() {
    return requireNonNull(instance).loaded;
  }
}
