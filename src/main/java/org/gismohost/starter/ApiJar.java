package org.gismohost.starter;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.gismohost.api.Strategy;

/** Cuts the Strategy API out of the running product, so that the two can never disagree. */
final class ApiJar {
  private static final String PACKAGE = Strategy.class.getPackageName().replace('.', '/') + "/";

  private ApiJar() {}

  static byte[] classes() throws IOException {
    return pack(PACKAGE);
  }

  static byte[] sources() throws IOException {
    return pack("META-INF/api-sources/" + PACKAGE);
  }

  private static byte[] pack(String folder) throws IOException {
    Path product = product();
    if (Files.isDirectory(product)) {
      return pack(product.resolve(folder));
    }
    try (FileSystem jar = FileSystems.newFileSystem(product)) {
      return pack(jar.getPath(folder));
    }
  }

  private static byte[] pack(Path folder) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Stream<Path> files = Files.list(folder);
        JarOutputStream jar = new JarOutputStream(bytes)) {
      for (Path file : files.sorted().toList()) {
        jar.putNextEntry(new JarEntry(PACKAGE + file.getFileName()));
        Files.copy(file, jar);
      }
    }
    return bytes.toByteArray();
  }

  private static Path product() throws IOException {
    try {
      return Path.of(Strategy.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException("Cannot find gismo-host's own classes", e);
    }
  }
}
