package org.gismohost.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gismohost.config.AtomicFiles;
import org.gismohost.config.InputException;
import org.gismohost.config.TextFiles;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The revisions that each version of the config has served lately, so that a source which is broken
 * at a restart can fall back on the last one. It is a text file, because every start reads it and
 * loading SQLite would delay the first match.
 */
final class LastGood {
  private static final Logger LOG = LoggerFactory.getLogger(LastGood.class);
  private static final int FORMAT = 1;
  private static final int KEPT = 10;
  private static final String TITLE = "gismo-last-good ";
  private static final Pattern HEADER = Pattern.compile(TITLE + "(\\d{1,9})");
  private static final Pattern LINE = Pattern.compile("(\\S+) ([0-9a-f]{32}) (\\d{1,15})");

  record Served(String revision, Instant since) {}

  private final @Nullable Path file;
  private final Map<String, List<Served>> newestFirst = new TreeMap<>();
  private boolean unsaved;

  /** With no file, it remembers for this run only. */
  LastGood(@Nullable Path file) {
    this.file = file;
    if (file != null && Files.exists(file)) {
      TextFiles.read(file).lines().forEach(this::readLine);
    }
  }

  synchronized Optional<String> revision(String version) {
    return history(version).stream().findFirst().map(Served::revision);
  }

  synchronized List<Served> history(String version) {
    return List.copyOf(newestFirst.getOrDefault(version, List.of()));
  }

  synchronized void add(String version, String revision) {
    if (!revision(version).equals(Optional.of(revision))) {
      List<Served> served = newestFirst.computeIfAbsent(version, name -> new ArrayList<>());
      served.add(0, new Served(revision, Instant.now()));
      served.subList(Math.min(KEPT, served.size()), served.size()).clear();
      unsaved = true;
    }
  }

  synchronized void forget(String version) {
    unsaved |= newestFirst.remove(version) != null;
  }

  /** A full disk must not stop a redeploy, so a failure is only logged. */
  synchronized void save() {
    if (file == null || !unsaved) {
      return;
    }
    unsaved = false;
    StringBuilder text = new StringBuilder(TITLE + FORMAT + "\n");
    newestFirst.forEach(
        (version, all) ->
            all.forEach(
                served ->
                    text.append(
                        version
                            + " "
                            + served.revision()
                            + " "
                            + served.since().toEpochMilli()
                            + "\n")));
    try {
      AtomicFiles.write(file, text.toString().getBytes(UTF_8));
    } catch (IOException e) {
      LOG.warn(
          "Cannot write {} ({}), so a restart may fall back on an older revision",
          file,
          e.toString());
    }
  }

  private void readLine(String line) {
    Matcher header = HEADER.matcher(line);
    if (header.matches() && Integer.parseInt(header.group(1)) > FORMAT) {
      throw new InputException(
          file + " was written by a newer gismo-host. Upgrade, or use another data folder.");
    }
    Matcher entry = LINE.matcher(line);
    if (entry.matches()) {
      newestFirst
          .computeIfAbsent(entry.group(1), name -> new ArrayList<>())
          .add(new Served(entry.group(2), Instant.ofEpochMilli(Long.parseLong(entry.group(3)))));
    }
  }
}
