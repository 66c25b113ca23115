package cogroup;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One side of a key group. What does not fit in memory waits in a file, so a hot key cannot sink its reducer. */
final class HeldRows {
  private static final long MEMORY_BYTES = Runtime.getRuntime().maxMemory() / 16;

  interface Action {
    void take(Row row) throws IOException, InterruptedException;
  }

  private final List<Row> inMemory = new ArrayList<>();
  private long bytes;
  private Path file;
  private DataOutputStream overflow;
  private long rowsInFile;

  void add(Row row) throws IOException {
    bytes += row.bytesInMemory();
    if (bytes <= MEMORY_BYTES) {
      inMemory.add(row.copy());
      return;
    }
    if (file == null) {
      file = Files.createTempFile("cogroup", ".rows");
      overflow = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    }
    row.write(overflow);
    rowsInFile++;
  }

  void forEach(Action action) throws IOException, InterruptedException {
    for (Row row : inMemory) action.take(row);
    if (file == null) return;
    overflow.flush();
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      Row row = new Row();
      for (long n = 0; n < rowsInFile; n++) {
        row.readFields(in);
        action.take(row);
      }
    }
  }

  void clear() throws IOException {
    inMemory.clear();
    bytes = 0;
    rowsInFile = 0;
    if (file == null) return;
    overflow.close();
    Files.delete(file);
    file = null;
  }
}
