package org.gismohost.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingFolderTest {
  private static final long ROOMY = 1 << 30;

  @TempDir Path dir;

  @Test
  void theOldestFilesGoWhenThereAreTooManyAlsoAtARestart() throws IOException {
    RecordingFolder folder = new RecordingFolder(dir, ROOMY, 3, ROOMY);
    List<Path> files = new ArrayList<>();
    for (int match = 0; match < 5; match++) {
      RecordingFolder.Entry entry = folder.begin("v1", "m" + match, Instant.now());
      folder.append(entry, ByteBuffer.allocate(10));
      files.add(folder.pathOf(entry));
    }
    assertThat(files).filteredOn(file -> file.toFile().exists()).isEqualTo(files.subList(2, 5));
    assertThat(folder.evicted()).isEqualTo(2);

    new RecordingFolder(dir, ROOMY, 1, ROOMY).scan();
    assertThat(files).filteredOn(file -> file.toFile().exists()).containsExactly(files.get(4));
  }

  @Test
  void aFileThatWouldGrowTooLargeKeepsWhatItHas() throws IOException {
    RecordingFolder folder = new RecordingFolder(dir, ROOMY, 3, 100);
    RecordingFolder.Entry entry = folder.begin("v1", "endless", Instant.now());
    assertThat(folder.append(entry, ByteBuffer.allocate(100))).isTrue();
    assertThat(folder.append(entry, ByteBuffer.allocate(1))).isFalse();
    assertThat(folder.pathOf(entry)).hasSize(100);
  }
}
