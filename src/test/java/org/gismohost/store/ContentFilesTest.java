package org.gismohost.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContentFilesTest {
  private static final byte[] ABC = "abc".getBytes(UTF_8);

  @TempDir Path dir;

  @Test
  void keepsEqualBytesOnceUnderTheirHash() {
    ContentFiles files = new ContentFiles(dir.resolve("files"));
    String id = files.put(ABC);
    assertThat(files.put(ABC)).isEqualTo(id).startsWith("ba7816bf8f01cfea");

    assertThat(files.get(id)).contains(ABC);
    files.keepOnly(Set.of(id));
    assertThat(files.isIntact(id)).isTrue();
    files.keepOnly(Set.of());
    assertThat(files.get(id)).isEmpty();
  }

  @Test
  void givesAFileInParts() {
    ContentFiles files = new ContentFiles(dir);
    String id = files.put(ABC);

    assertThat(new String(files.part(id, 0, 2), UTF_8)).isEqualTo("ab");
    assertThat(new String(files.part(id, 2, 2), UTF_8)).isEqualTo("c");
    assertThat(files.part(id, 3, 2)).isEmpty();
    assertThat(files.part("0".repeat(64), 0, 2)).isEmpty();
  }

  @Test
  void noticesDamage() throws Exception {
    ContentFiles files = new ContentFiles(dir);
    String id = files.put(ABC);
    Files.writeString(dir.resolve(id), "abd");
    assertThatThrownBy(() -> files.get(id)).hasMessageContaining("is damaged");
    assertThat(files.isIntact(id)).isFalse();
  }

  @Test
  void pruningRemovesOldDraftsButNotOneThatIsBeingWritten() throws Exception {
    Path old =
        Files.setLastModifiedTime(
            Files.write(dir.resolve(".1.tmp"), ABC), FileTime.fromMillis(1000));
    Path fresh = Files.write(dir.resolve(".2.tmp"), ABC);
    new ContentFiles(dir).keepOnly(Set.of());
    assertThat(old).doesNotExist();
    assertThat(fresh).exists();
  }

  @Test
  void anIdNeverLeadsOutOfTheFolder() throws Exception {
    Path outside = Files.write(dir.resolve("outside"), ABC);
    ContentFiles files = new ContentFiles(Files.createDirectory(dir.resolve("files")));

    assertThat(files.get("../outside")).isEmpty();
    assertThat(files.part("../outside", 0, 3)).isEmpty();
    assertThat(outside).exists();
  }
}
