package org.gismohost.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.SortedMap;

/** The first 128 bits of SHA-256 over a list of parts. Each part's length is hashed with it. */
final class Digest {
  private final MessageDigest sha;

  Digest() {
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  Digest add(byte[] part) {
    sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(part.length).array());
    sha.update(part);
    return this;
  }

  Digest add(String part) {
    return add(part.getBytes(UTF_8));
  }

  Digest add(SortedMap<String, byte[]> files) {
    files.forEach((name, content) -> add(name).add(content));
    return this;
  }

  String finish() {
    return HexFormat.of().formatHex(sha.digest(), 0, 16);
  }
}
