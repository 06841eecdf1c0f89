package org.gismohost.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gismohost.load.driver.Connection;

/** The cores, ports and programs that runs use. The script passes in the paths. */
final class Machine {
  static final Path HOME = Path.of(System.getProperty("load.home"));
  static final Path EXAMPLES = HOME.resolveSibling("examples");
  static final String GISMO = System.getProperty("load.gismo");
  static final String HOST_CLASSES = System.getProperty("load.hostClassPath");
  static final String OWN_CLASSES = HOME.resolve("target/classes").toString();
  static final String LIBRARIES = HOME.resolve("target/lib/*").toString();

  /** Read before the driver is pinned. */
  static final List<String> ALL_CORES = allowedCores();

  static final List<String> SERVER_CORE = ALL_CORES.subList(0, 1);
  static final List<String> DRIVER_CORE = ALL_CORES.subList(ALL_CORES.size() - 1, ALL_CORES.size());

  private Machine() {}

  /** Pins this process, and with it the children that it starts later. */
  static void pinSelf(List<String> cores) throws IOException, InterruptedException {
    pin(ProcessHandle.current().pid(), cores);
  }

  static void pin(long pid, List<String> cores) throws IOException, InterruptedException {
    output(List.of("taskset", "-a", "-p", "-c", String.join(",", cores), "" + pid));
  }

  static List<String> pinned(List<String> cores, List<String> command) {
    List<String> whole = new ArrayList<>(List.of("taskset", "-c", String.join(",", cores)));
    whole.addAll(command);
    return whole;
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  static String classPath(String... entries) {
    return String.join(File.pathSeparator, entries);
  }

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getByName(Connection.LOOPBACK))) {
      return socket.getLocalPort();
    }
  }

  static String address(int port) {
    return Connection.LOOPBACK + ":" + port;
  }

  /** Runs a short command, which has to succeed. */
  static String output(List<String> command) throws IOException, InterruptedException {
    List<String> bounded = new ArrayList<>(List.of("timeout", "300"));
    bounded.addAll(command);
    Process process = new ProcessBuilder(bounded).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed: " + output.strip());
    }
    return output;
  }

  /** The value of a "name: value" line in a file under /proc. */
  static String procField(String file, String name) {
    try {
      return Files.readAllLines(Path.of("/proc", file)).stream()
          .filter(line -> line.startsWith(name))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse("unknown");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String describe() {
    return "%s, %d cores, Java %s"
        .formatted(procField("cpuinfo", "model name"), ALL_CORES.size(), Runtime.version());
  }

  private static List<String> allowedCores() {
    return Arrays.stream(procField("self/status", "Cpus_allowed_list").split(","))
        .map(range -> Arrays.stream(range.split("-")).mapToInt(Integer::parseInt).toArray())
        .flatMapToInt(ends -> IntStream.rangeClosed(ends[0], ends[ends.length - 1]))
        .mapToObj(String::valueOf)
        .toList();
  }
}
