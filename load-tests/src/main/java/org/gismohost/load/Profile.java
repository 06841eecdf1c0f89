package org.gismohost.load;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/** A flight recording of a server, and a digest of where its Java code spent the time. */
final class Profile {
  /** It records from the launch, because starting later would throw the compiled code away. */
  static final String JAVA_OPTIONS =
      "-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints"
          + " -XX:StartFlightRecording=name=load,jdk.ExecutionSample#period=5ms";

  private static final int TOP = 25;

  private Profile() {}

  /** The digest is of the samples from a moment on. */
  static void save(Server server, Instant since, Path folder)
      throws IOException, InterruptedException {
    Path recording = folder.resolve("host.jfr");
    server.jcmd("JFR.stop", "name=load", "filename=\"" + recording + "\"");
    List<RecordedEvent> samples =
        RecordingFile.readAllEvents(recording).stream()
            .filter(event -> event.getEventType().getName().equals("jdk.ExecutionSample"))
            .filter(event -> event.getStartTime().isAfter(since))
            .toList();
    String digest =
        top("thread", samples, sample -> sample.getThread("sampledThread").getJavaName())
            + top("method", samples, sample -> innermost(sample, ""))
            + top("method of the host", samples, sample -> innermost(sample, "org.gismohost."));
    Run.progress("Profile: %s", Files.writeString(folder.resolve("profile.txt"), digest));
  }

  private static String top(
      String title, List<RecordedEvent> samples, Function<RecordedEvent, String> key) {
    StringBuilder text = new StringBuilder("%d samples, by %s%n".formatted(samples.size(), title));
    samples.stream().collect(groupingBy(key, counting())).entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(TOP)
        .map(
            top -> "%5.1f%%  %s%n".formatted(100.0 * top.getValue() / samples.size(), top.getKey()))
        .forEach(text::append);
    return text + System.lineSeparator();
  }

  private static String innermost(RecordedEvent sample, String prefix) {
    return sample.getStackTrace().getFrames().stream()
        .map(frame -> name(frame.getMethod()))
        .filter(name -> name.startsWith(prefix))
        .findFirst()
        .orElse("(none)");
  }

  private static String name(RecordedMethod method) {
    return method.getType().getName() + "." + method.getName();
  }
}
