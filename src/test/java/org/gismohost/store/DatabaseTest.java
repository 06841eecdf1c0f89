package org.gismohost.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  private static final String FIRST = "CREATE TABLE notes (text TEXT); CREATE TABLE tags (t TEXT);";
  private static final String SECOND = "ALTER TABLE notes ADD COLUMN rank INTEGER DEFAULT 7";

  @TempDir Path dir;

  @Test
  void touchesNothingBeforeItsFirstTransaction() {
    Database.at(dir.resolve("data/a.db"), List.of(FIRST)).close();
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void upgradesAnOlderFileAndKeepsItsRows() {
    Path file = dir.resolve("déjà vu? 100%/a.db");
    try (Database old = Database.at(file, List.of(FIRST))) {
      old.write(sql -> sql.insert("INSERT INTO notes VALUES (?)", "'); DROP TABLE tags; --"));
    }
    try (Database upgraded = Database.at(file, List.of(FIRST, SECOND))) {
      assertThat(count(upgraded, "SELECT rank FROM notes")).isEqualTo(7);
      assertThat(count(upgraded, "SELECT count(*) FROM tags")).isZero();
    }
    assertThat(file).isRegularFile();
  }

  @Test
  void refusesANewerSchema() {
    try (Database newer = Database.at(dir.resolve("a.db"), List.of(FIRST, SECOND));
        Database older = Database.at(dir.resolve("a.db"), List.of(FIRST))) {
      count(newer, "SELECT 1");
      assertThatThrownBy(() -> count(older, "SELECT 1"))
          .hasMessageContaining("its schema is version 2, and this one knows up to 1");
    }
  }

  @Test
  void aFailedTransactionLeavesNoTrace() {
    try (Database database = Database.at(dir.resolve("a.db"), List.of(FIRST))) {
      assertThatThrownBy(
              () ->
                  database.write(
                      sql -> sql.update("INSERT INTO notes VALUES ('a')") + sql.update("nonsense")))
          .isInstanceOf(StoreException.class);
      assertThat(count(database, "SELECT count(*) FROM notes")).isZero();
    }
  }

  @Test
  void leavesADamagedFileAsItIs() throws Exception {
    Path file = Files.writeString(dir.resolve("a.db"), "not a database ".repeat(20));
    try (Database database = Database.at(file, List.of(FIRST))) {
      assertThatThrownBy(() -> count(database, "SELECT 1")).hasMessageContaining("is damaged");
    }
    assertThat(file).hasContent("not a database ".repeat(20));
  }

  @Test
  void connectionsThatMakeAndWriteOneFileAtOnceLoseNothing() {
    Runnable writer =
        () -> {
          try (Database database = Database.at(dir.resolve("a.db"), List.of(FIRST))) {
            for (int i = 0; i < 5; i++) {
              database.write(sql -> sql.update("INSERT INTO notes VALUES ('a')"));
            }
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(writer, task -> new Thread(task).start()))
        .limit(4)
        .toList()
        .forEach(CompletableFuture::join);
    try (Database database = Database.at(dir.resolve("a.db"), List.of(FIRST))) {
      assertThat(count(database, "SELECT count(*) FROM notes")).isEqualTo(20);
    }
  }

  private static long count(Database database, String query) {
    return database.read(sql -> sql.number(query));
  }
}
