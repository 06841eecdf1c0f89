package org.gismohost.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads that one loading of a revision starts. A strategy is not told when its match ends, so
 * it has no place to shut them down, and the host does that for it.
 */
final class OwnThreads {
  /** Longer than an impulse, so that a pool in use keeps its threads. */
  private static final long IDLE_SECONDS = 3;

  private static final Set<String> CONTROL =
      Set.of("getContextClassLoader", "getState", "interrupt", "setUncaughtExceptionHandler");

  /** False for a subclass of Thread whose overrides would run strategy code on the watchdog. */
  private static final ClassValue<Boolean> SAFE_TO_TOUCH =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !(type.getClassLoader() instanceof StrategyLoader) || !overridesControl(type);
        }
      };

  /** Whether a class that has loaded so far could hand work to another thread. */
  volatile boolean possible;

  private final Set<Object> pools = Collections.newSetFromMap(new WeakHashMap<>());

  /** The live threads of each loading. They have inherited its loader as their context loader. */
  static Map<Alarm, List<Thread>> census() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[root.activeCount() + 64];
    int count = root.enumerate(threads);
    Set<Thread> deciding = Runner.threads();
    Map<Alarm, List<Thread>> owned = new IdentityHashMap<>();
    for (int i = 0; i < count; i++) {
      Thread thread = threads[i];
      if (SAFE_TO_TOUCH.get(thread.getClass())
          && thread.getContextClassLoader() instanceof StrategyLoader loader
          && loader.alarm() != null
          && !deciding.contains(thread)) {
        owned.computeIfAbsent(loader.alarm(), alarm -> new ArrayList<>()).add(thread);
      }
    }
    return owned;
  }

  /** Takes note of one of the JDK's executors or timers, and lets its idle threads end. */
  synchronized void adopt(Object pool) {
    if (pool instanceof ThreadPoolExecutor executor) {
      executor.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
      executor.allowCoreThreadTimeOut(true);
    }
    pools.add(pool);
  }

  synchronized void shutDownPools() {
    for (Object pool : pools) {
      if (pool instanceof ExecutorService executor) {
        executor.shutdown();
      } else {
        ((Timer) pool).cancel();
      }
    }
    pools.clear();
  }

  private static boolean overridesControl(Class<?> thread) {
    try {
      return Arrays.stream(thread.getMethods())
          .filter(method -> CONTROL.contains(method.getName()))
          .anyMatch(method -> method.getDeclaringClass().getClassLoader() != null);
    } catch (LinkageError missingClass) {
      return true;
    }
  }
}
