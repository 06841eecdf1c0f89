package org.gismohost.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One simulation, in a JVM of its own on the driver's core. */
final class Gatling {
  private static final Pattern ASSERTION =
      Pattern.compile("(.+) : (true|false) \\(actual : (.+?)(?:\\.0)?\\)");
  private static final Pattern REQUESTS = Pattern.compile("> request count +\\| +([\\d,]+).*");

  private final Class<?> simulation;
  private final List<String> properties = new ArrayList<>();
  private final Map<String, String> secrets = new HashMap<>();

  Gatling(Class<?> simulation) {
    this.simulation = simulation;
  }

  Gatling set(String name, Object value) {
    properties.add("-Dload." + name + "=" + value);
    return this;
  }

  Gatling agentKey(String key) {
    secrets.put("LOAD_AGENT_KEY", key);
    return this;
  }

  Gatling admin(HostSetup host) {
    secrets.put("LOAD_ADMIN_TOKEN", HostSetup.ADMIN_TOKEN);
    return set("admin", "http://" + Machine.address(host.adminPort()));
  }

  void run(Path folder, Report report) throws IOException, InterruptedException {
    set("bars", report.judgesBars()).set("folder", folder);
    List<String> command = new ArrayList<>(List.of(Machine.jdkTool("java"), "-Xmx2g"));
    // The second compiler would take the driver's one core for longer than a simulation lasts.
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Xmn256m"));
    command.add("--add-opens=java.base/java.lang=ALL-UNNAMED");
    command.addAll(properties);
    command.add("-cp");
    command.add(Machine.classPath(Machine.OWN_CLASSES, Machine.LIBRARIES, Machine.HOST_CLASSES));
    command.addAll(
        List.of("io.gatling.app.Gatling", "-s", simulation.getName(), "-rf", "" + folder));
    Path log = folder.resolve("gatling.log");
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.matches("LOAD_(AGENT_KEY|ADMIN_TOKEN)"));
    builder.environment().putAll(secrets);
    Run.progress("Running %s. Its progress is in %s", simulation.getSimpleName(), log);
    int status = builder.redirectOutput(log.toFile()).start().waitFor();
    Files.readAllLines(log).forEach(line -> digest(line, report));
    report.check("Gatling's exit status", status, "0", status == 0);
  }

  private static void digest(String line, Report report) {
    Matcher assertion = ASSERTION.matcher(line);
    Matcher requests = REQUESTS.matcher(line);
    if (assertion.matches()) {
      String[] claim = assertion.group(1).split(" is ", 2);
      String wanted = claim[claim.length - 1].replaceFirst("\\.0$", "");
      report.check(claim[0], assertion.group(3), wanted, assertion.group(2).equals("true"));
    } else if (requests.matches()) {
      report.figure("Requests", requests.group(1));
    } else if (line.contains("index.html")) {
      Run.progress("%s", line);
    }
  }
}
