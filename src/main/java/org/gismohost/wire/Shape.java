package org.gismohost.wire;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;

/** A JSON object whose members are all required scalars: a tank, a cell, an order. */
final class Shape {
  /** What a code that is not one of its enum's values reads as. */
  static final int UNKNOWN_CODE = -1;

  private enum Kind {
    INTEGER,
    CODE,
    FLAG
  }

  record Member(String name, Kind kind, int codes) {}

  private final Member[] members;

  Shape(Member... members) {
    this.members = members;
  }

  static Member integer(String name) {
    return new Member(name, Kind.INTEGER, 0);
  }

  /** An integer that stands for one of an enum's values. */
  static Member code(String name, Enum<?>[] values) {
    return code(name, values.length);
  }

  static Member code(String name, int codes) {
    return new Member(name, Kind.CODE, codes);
  }

  /** A boolean, which reads as 0 or 1. */
  static Member flag(String name) {
    return new Member(name, Kind.FLAG, 0);
  }

  /** The members' values, in the order in which the shape names them. */
  int[] read(JsonParser json) throws IOException {
    // The extra element has a bit for each member that was seen.
    int seen = members.length;
    int[] values = new int[seen + 1];
    JsonValues.eachMember(
        json,
        (name, value) -> {
          int index = indexOf(name);
          if (index >= 0) {
            values[index] = valueOf(members[index], value);
            values[seen] |= 1 << index;
          }
        });
    int firstUnseen = Integer.numberOfTrailingZeros(~values[seen]);
    if (firstUnseen < members.length) {
      throw JsonValues.missing(members[firstUnseen].name());
    }
    return values;
  }

  /** Like {@link #read}, but an unknown code is an error. */
  int[] readKnown(JsonParser json) throws IOException {
    int[] values = read(json);
    int index = firstUnknownCode(values);
    if (index >= 0) {
      throw new WireException(
          members[index].name(), "must be 0 to " + (members[index].codes() - 1));
    }
    return values;
  }

  boolean hasUnknownCode(int[] values) {
    return firstUnknownCode(values) >= 0;
  }

  private int firstUnknownCode(int[] values) {
    for (int index = 0; index < members.length; index++) {
      if (members[index].kind() == Kind.CODE && values[index] == UNKNOWN_CODE) {
        return index;
      }
    }
    return -1;
  }

  private int indexOf(String name) {
    int hash = name.hashCode();
    for (int index = 0; index < members.length; index++) {
      String known = members[index].name();
      if (known.hashCode() == hash && known.equals(name)) {
        return index;
      }
    }
    return -1;
  }

  private static int valueOf(Member member, JsonParser json) throws IOException {
    return switch (member.kind()) {
      case INTEGER -> JsonValues.integer(json);
      case FLAG -> JsonValues.bool(json) ? 1 : 0;
      case CODE -> {
        long code = JsonValues.wideInteger(json);
        yield code >= 0 && code < member.codes() ? (int) code : UNKNOWN_CODE;
      }
    };
  }
}
