package org.gismohost.play;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The default snapshot of a level: a copy in depth of records, collections, maps and arrays. */
final class DeepCopy {
  private static final int MAX_DEPTH = 200;
  private static final Set<Class<?>> IMMUTABLE =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigInteger.class,
          BigDecimal.class,
          Duration.class,
          UUID.class);

  private DeepCopy() {}

  @SuppressWarnings("unchecked") // Each copy is of its original's class, or of the same interface.
  static <L> L of(L level) {
    try {
      return (L) requireNonNull(copy(level, 0));
    } catch (ReflectiveOperationException
        | InaccessibleObjectException
        | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "The level cannot be copied (" + e.getMessage() + "). Set the option snapshotLevel.", e);
    }
  }

  private static @Nullable Object copy(@Nullable Object value, int depth)
      throws ReflectiveOperationException {
    if (value == null || value instanceof Enum<?> || IMMUTABLE.contains(value.getClass())) {
      return value;
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("it holds itself, or is over " + MAX_DEPTH + " deep");
    }
    if (value instanceof Record) {
      return copyRecord(value, depth + 1);
    }
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = emptyLike(map);
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        copy.put(copy(entry.getKey(), depth + 1), copy(entry.getValue(), depth + 1));
      }
      return copy;
    }
    if (value instanceof Collection<?> collection) {
      Collection<@Nullable Object> copy = emptyLike(collection);
      for (Object element : collection) {
        copy.add(copy(element, depth + 1));
      }
      return copy;
    }
    if (value instanceof Optional<?> optional) {
      return Optional.ofNullable(copy(optional.orElse(null), depth + 1));
    }
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      Object copy = Array.newInstance(value.getClass().getComponentType(), length);
      for (int i = 0; i < length; i++) {
        Array.set(copy, i, copy(Array.get(value, i), depth + 1));
      }
      return copy;
    }
    throw new IllegalArgumentException("it holds a " + value.getClass().getName());
  }

  private static Object copyRecord(Object value, int depth) throws ReflectiveOperationException {
    RecordComponent[] components = value.getClass().getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    @Nullable Object[] arguments = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      Method accessor = components[i].getAccessor();
      accessor.setAccessible(true);
      types[i] = components[i].getType();
      arguments[i] = copy(accessor.invoke(value), depth);
    }
    Constructor<?> constructor = value.getClass().getDeclaredConstructor(types);
    constructor.setAccessible(true);
    return constructor.newInstance(arguments);
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // It is filled with copies of the same elements.
  private static Map<@Nullable Object, @Nullable Object> emptyLike(Map<?, ?> map) {
    if (map instanceof EnumMap byEnum) {
      return byEnum.clone();
    }
    return map instanceof SortedMap sorted
        ? new TreeMap(sorted.comparator())
        : new LinkedHashMap<>();
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // It is filled with copies of the same elements.
  private static Collection<@Nullable Object> emptyLike(Collection<?> collection) {
    if (collection instanceof EnumSet ofEnum) {
      return ofEnum.clone();
    }
    if (collection instanceof SortedSet sorted) {
      return new TreeSet(sorted.comparator());
    }
    if (collection instanceof PriorityQueue ranked) {
      return new PriorityQueue(ranked.comparator());
    }
    if (collection instanceof Set) {
      return new LinkedHashSet<>();
    }
    return collection instanceof Queue ? new LinkedList<>() : new ArrayList<>();
  }
}
