package org.gismohost.cli;

import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.gismohost.arena.Tournament;
import org.jspecify.annotations.Nullable;

/** Shows a tournament's progress on stderr: a bar on a terminal, and otherwise a line at times. */
final class ArenaProgress implements Tournament.Progress, AutoCloseable {
  private static final int WIDTH = 79;
  private static final int TERMINAL_MILLIS = 200;
  private static final int LOG_MILLIS = 5000;

  private final Console console;
  private final boolean resume;
  private final boolean terminal = System.console() != null;
  private final Thread farewell;
  private @Nullable ProgressBar bar;
  private String shown = "";

  ArenaProgress(Console console, boolean resume, boolean stored) {
    this.console = console;
    this.resume = resume;
    String advice = stored ? " The same command with --resume plays only what is left." : "";
    farewell = new Thread(() -> console.err().printf("%ngismo: stopped.%s%n", advice));
    Runtime.getRuntime().addShutdownHook(farewell);
  }

  @Override
  public void update(int games, int total) {
    if (bar != null) {
      bar.stepTo(games);
      return;
    }
    if (resume) {
      String nothing =
          "Nothing to resume: no stored run has these revisions, budgets, rules and seed."
              + " Starting anew.";
      console.err().println(games == 0 ? nothing : "Resuming with " + games + " games played.");
    }
    bar =
        new ProgressBarBuilder()
            .setTaskName("Games")
            .setInitialMax(total)
            .startsFrom(games, Duration.ZERO)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(terminal ? TERMINAL_MILLIS : LOG_MILLIS)
            .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
            .build();
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      if (terminal) {
        console.err().println();
      }
    }
    try {
      Runtime.getRuntime().removeShutdownHook(farewell);
    } catch (IllegalStateException alreadyStopping) {
      // The hook is running, and has the last word.
    }
  }

  private synchronized void show(String line) {
    if (line.equals(shown)) {
      return;
    }
    shown = line;
    console.err().print(terminal ? "\r" + line : line.strip() + System.lineSeparator());
    console.err().flush();
  }
}
