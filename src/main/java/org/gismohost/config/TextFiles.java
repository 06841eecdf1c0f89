package org.gismohost.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads small text files in the encodings that editors save them in. */
public final class TextFiles {
  private static final int MAX_BYTES = 2 << 20;

  private TextFiles() {}

  /** The text of a file of at most 2 MiB. Any failure is an {@link InputException}. */
  public static String read(Path file) {
    if (Files.isDirectory(file)) {
      throw new InputException(file + " is a folder. Name a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputException(file + " is larger than 2 MiB. Check that it is the right file.");
      }
      return decode(bytes);
    } catch (NoSuchFileException e) {
      throw new InputException(file + " does not exist. Check the path.", e);
    } catch (AccessDeniedException e) {
      throw new InputException("This user may not read " + file + ". Check its permissions.", e);
    } catch (IOException e) {
      throw new InputException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** Takes UTF-16 with a byte order mark, UTF-8 with or without one, and else Windows-1252. */
  public static String decode(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
    if (mark == 0xfeff || mark == 0xfffe) {
      return new String(bytes, UTF_16);
    }
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\ufeff") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }
}
