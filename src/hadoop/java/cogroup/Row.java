package cogroup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** A record's cells, where null is a NULL. Each is sent with its length, so no marker can be mistaken for data. */
public final class Row implements Writable {
  private static final int NULL_LENGTH = -1;
  /** About what a String takes besides its text. */
  private static final int CELL_OVERHEAD = 48;

  private String[] cells;

  public Row() {}

  Row(String[] cells) {
    this.cells = cells;
  }

  String cell(int column) {
    return cells[column];
  }

  /** Hadoop reads every value of a group into the same object, so a row that is kept must be a copy. */
  Row copy() {
    return new Row(cells);
  }

  long bytesInMemory() {
    long bytes = 0;
    for (String cell : cells) bytes += CELL_OVERHEAD + (cell == null ? 0 : 2L * cell.length());
    return bytes;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVInt(out, cells.length);
    for (String cell : cells) {
      byte[] bytes = cell == null ? null : cell.getBytes(StandardCharsets.UTF_8);
      WritableUtils.writeVInt(out, bytes == null ? NULL_LENGTH : bytes.length);
      if (bytes != null) out.write(bytes);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    cells = new String[WritableUtils.readVInt(in)];
    for (int column = 0; column < cells.length; column++) {
      int length = WritableUtils.readVInt(in);
      if (length == NULL_LENGTH) continue;
      byte[] bytes = new byte[length];
      in.readFully(bytes);
      cells[column] = new String(bytes, StandardCharsets.UTF_8);
    }
  }
}
