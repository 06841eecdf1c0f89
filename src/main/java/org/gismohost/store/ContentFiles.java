package org.gismohost.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder of immutable files, each named by the SHA-256 of its bytes. A file is there whole or not
 * at all, even after a power cut. Several processes may share the folder. Every call blocks.
 */
public final class ContentFiles {
  private static final Pattern ID = Pattern.compile("[0-9a-f]{64}");

  private final Path folder;

  /** Names the folder, which is made when the first file is stored. */
  public ContentFiles(Path folder) {
    this.folder = folder;
  }

  /** The ID that these bytes have or would get: 64 hex digits. */
  public static String idOf(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java runtime has SHA-256", e);
    }
  }

  /** Stores the bytes durably and gives their ID. Storing them again mends a damaged copy. */
  public String put(byte[] content) {
    String id = idOf(content);
    try {
      Files.createDirectories(folder);
      Path draft = Files.createTempFile(folder, id, ".tmp");
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        ByteBuffer rest = ByteBuffer.wrap(content);
        while (rest.hasRemaining()) {
          channel.write(rest);
        }
        channel.force(true);
        Files.move(draft, folder.resolve(id), ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
      return id;
    } catch (IOException e) {
      throw failure("store a file in", e);
    }
  }

  /** The bytes with this ID, checked against it. Any text is safe to pass. */
  public Optional<byte[]> get(String id) {
    if (!ID.matcher(id).matches()) {
      return Optional.empty();
    }
    Path file = folder.resolve(id);
    try {
      byte[] content = Files.readAllBytes(file);
      if (!idOf(content).equals(id)) {
        throw new StoreException(file + " is damaged. Restore it from a backup.", null);
      }
      return Optional.of(content);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("read a file in", e);
    }
  }

  /** The IDs of all stored files. */
  public List<String> ids() {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(ID.asMatchPredicate())
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw failure("list", e);
    }
  }

  /** Removes a file, if it is there. */
  public void delete(String id) {
    try {
      if (ID.matcher(id).matches()) {
        Files.deleteIfExists(folder.resolve(id));
      }
    } catch (IOException e) {
      throw failure("delete a file in", e);
    }
  }

  private StoreException failure(String action, IOException cause) {
    return new StoreException("Cannot " + action + " " + folder + ": " + cause, cause);
  }
}
