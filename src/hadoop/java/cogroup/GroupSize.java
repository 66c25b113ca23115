package cogroup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collections;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** How many records of each side have one key. */
public final class GroupSize implements Writable {
  long left;
  long right;

  static GroupSize sum(Iterable<GroupSize> sizes) {
    GroupSize sum = new GroupSize();
    for (GroupSize size : sizes) {
      sum.left += size.left;
      sum.right += size.right;
    }
    return sum;
  }

  GroupSize copy() {
    return sum(Collections.singleton(this));
  }

  void add(Side side) {
    if (side == Side.LEFT) left++;
    else right++;
  }

  long of(Side side) {
    return side == Side.LEFT ? left : right;
  }

  long total() {
    return left + right;
  }

  boolean isManyToMany() {
    return left > 1 && right > 1;
  }

  void checkUnique(Text key, Settings settings) throws BadData {
    for (Side side : Side.values()) {
      if (of(side) < 2 || !settings.of(side).flag("unique")) continue;
      String repeated = BadData.quoted(key.toString()) + " occurs " + of(side) + " times.";
      throw new BadData("The " + side.word() + " keys must be unique, but " + repeated);
    }
  }

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVLong(out, left);
    WritableUtils.writeVLong(out, right);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    left = WritableUtils.readVLong(in);
    right = WritableUtils.readVLong(in);
  }
}
