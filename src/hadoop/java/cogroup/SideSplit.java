package cogroup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** One mapper's share of a file. It knows which input that is, and its own place in the inputs' order. */
public final class SideSplit extends FileSplit {
  private Side side;
  private int number;
  /** Only for the job's submission. It is not sent to the mapper. */
  private long statedLength;

  public SideSplit() {}

  SideSplit(Side side, int number, Path file, long start, long length, String[] hosts) {
    super(file, start, length, hosts);
    this.side = side;
    this.number = number;
  }

  Side side() {
    return side;
  }

  int number() {
    return number;
  }

  void stateLength(long length) {
    statedLength = length;
  }

  @Override
  public long getLength() {
    return Math.max(statedLength, super.getLength());
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    out.writeUTF(side.name());
    out.writeInt(number);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    side = Side.valueOf(in.readUTF());
    number = in.readInt();
  }
}
