package org.gismohost.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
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
    assertThat(files.ids()).containsExactly(id);
    assertThat(files.get(id)).contains(ABC);
    files.delete(id);
    assertThat(files.get(id)).isEmpty();
  }

  @Test
  void noticesDamage() throws Exception {
    ContentFiles files = new ContentFiles(dir);
    String id = files.put(ABC);
    Files.writeString(dir.resolve(id), "abd");
    assertThatThrownBy(() -> files.get(id)).hasMessageContaining("is damaged");
  }

  @Test
  void anIdNeverLeadsOutOfTheFolder() throws Exception {
    Path outside = Files.write(dir.resolve("outside"), ABC);
    ContentFiles files = new ContentFiles(Files.createDirectory(dir.resolve("files")));
    files.delete("../outside");
    assertThat(files.get("../outside")).isEmpty();
    assertThat(outside).exists();
  }
}
