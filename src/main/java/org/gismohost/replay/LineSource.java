package org.gismohost.replay;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** The lines of a plain or gzip file, which may stop anywhere. */
final class LineSource implements Closeable {
  private static final int LONGEST_LINE = 32 << 20;

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 13];
  private int position;
  private int limit;
  private boolean gzipCut;

  private LineSource(InputStream in) {
    this.in = in;
  }

  /** Starts at an offset into the text, after any decompression. */
  static LineSource open(Path file, long offset) throws IOException {
    PushbackInputStream raw = new PushbackInputStream(Files.newInputStream(file), 2);
    try {
      byte[] magic = raw.readNBytes(2);
      raw.unread(magic);
      boolean gzip = magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b;
      InputStream in = gzip ? new GZIPInputStream(raw, 1 << 13) : raw;
      in.skipNBytes(offset);
      return new LineSource(in);
    } catch (EOFException e) {
      raw.close();
      return new LineSource(InputStream.nullInputStream());
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  static boolean isWhole(byte[] line) {
    return line.length > 0 && line[line.length - 1] == '\n';
  }

  /** The next line with its line feed, which only the last may lack. Empty at the end. */
  byte[] next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream(1 << 10);
    while (position < limit || fill()) {
      int start = position;
      boolean ended = false;
      while (position < limit && !ended) {
        ended = buffer[position++] == '\n';
      }
      line.write(buffer, start, position - start);
      if (line.size() > LONGEST_LINE) {
        throw new IOException("the line is longer than 32 MiB");
      }
      if (ended) {
        break;
      }
    }
    return line.toByteArray();
  }

  /** Whether the compressed data stopped before its checksum. */
  boolean gzipCut() {
    return gzipCut;
  }

  private boolean fill() throws IOException {
    position = 0;
    try {
      limit = gzipCut ? 0 : Math.max(0, in.read(buffer));
    } catch (EOFException e) {
      gzipCut = true;
      limit = 0;
    }
    return limit > 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
