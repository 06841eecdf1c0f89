package org.gismohost.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A growing buffer of JSON text in ASCII. It checks no syntax and keeps no stack, because the host
 * encodes every impulse of every match with it.
 */
final class JsonBytes {
  private static final int LONGEST_INT = 11;

  private byte[] bytes = new byte[1 << 12];
  private int size;

  static byte[] ascii(String json) {
    return json.getBytes(US_ASCII);
  }

  JsonBytes raw(byte[] json) {
    reserve(json.length);
    System.arraycopy(json, 0, bytes, size, json.length);
    size += json.length;
    return this;
  }

  JsonBytes raw(String json) {
    return raw(ascii(json));
  }

  JsonBytes raw(char punctuation) {
    reserve(1);
    bytes[size++] = (byte) punctuation;
    return this;
  }

  JsonBytes number(int value) {
    if (value < 0 || value >= 10_000) {
      return raw(Integer.toString(value));
    }
    reserve(LONGEST_INT);
    int at = size;
    if (value >= 1000) {
      bytes[at++] = (byte) ('0' + value / 1000);
    }
    if (value >= 100) {
      bytes[at++] = (byte) ('0' + value / 100 % 10);
    }
    if (value >= 10) {
      bytes[at++] = (byte) ('0' + value / 10 % 10);
    }
    bytes[at++] = (byte) ('0' + value % 10);
    size = at;
    return this;
  }

  /** A number and the comma after it, which {@link #close} takes back if it is the last. */
  JsonBytes item(int value) {
    return number(value).raw(',');
  }

  /** Ends an array or object whose members each end in a comma. */
  JsonBytes close(char bracket) {
    if (bytes[size - 1] == ',') {
      size--;
    }
    return raw(bracket);
  }

  /** Escapes all but printable ASCII, so that even half a surrogate pair comes back as it was. */
  JsonBytes string(String text) {
    raw('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        raw('\\').raw(c);
      } else if (c >= ' ' && c <= '~') {
        raw(c);
      } else {
        raw('\\').raw('u');
        for (int shift = 12; shift >= 0; shift -= 4) {
          raw(Character.forDigit(c >> shift & 0xf, 16));
        }
      }
    }
    return raw('"');
  }

  int size() {
    return size;
  }

  /** The text so far, valid until the next change. */
  ByteBuffer view() {
    return ByteBuffer.wrap(bytes, 0, size);
  }

  byte[] copy() {
    return Arrays.copyOf(bytes, size);
  }

  void clear() {
    size = 0;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
  }
}
