package cogroup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * A join key, with its record's side and place. Hadoop sorts keys but not values, so whatever should
 * order the records within a group has to be part of the key.
 */
public final class TaggedKey implements WritableComparable<TaggedKey> {
  private static final Comparator<TaggedKey> BY_KEY =
      Comparator.comparing(TaggedKey::isMissing).thenComparing(tagged -> tagged.key);
  private static final Comparator<TaggedKey> BY_ALL =
      BY_KEY
          .thenComparing(TaggedKey::isOnLaterSide)
          .thenComparingInt(tagged -> tagged.split)
          .thenComparingLong(tagged -> tagged.line);

  private final Text key = new Text();
  private Side side;
  private int split;
  private long line;
  /** For a hot key of a salted join, the side that goes to every salt. Otherwise null. */
  private Side copied;
  private int salt;

  void set(String key, Side side, int split, long line) {
    this.key.set(key);
    this.side = side;
    this.split = split;
    this.line = line;
    salt(0, null);
  }

  void salt(int salt, Side copied) {
    this.salt = salt;
    this.copied = copied;
  }

  Text key() {
    return key;
  }

  boolean isHot() {
    return copied != null;
  }

  /** The originals are at salt 0. */
  boolean hasCopiesOf(Side some) {
    return some == copied && salt > 0;
  }

  Side side() {
    return side;
  }

  /** The records with no key make one group, which comes last and matches nothing. */
  boolean isMissing() {
    return key.getLength() == 0;
  }

  /** Right records come first, to be there when the left ones pass. With no key, nothing has to wait. */
  private boolean isOnLaterSide() {
    return side == (isMissing() ? Side.RIGHT : Side.LEFT);
  }

  @Override
  public int compareTo(TaggedKey other) {
    return BY_ALL.compare(this, other);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    key.write(out);
    out.writeBoolean(side == Side.LEFT);
    WritableUtils.writeVInt(out, split);
    WritableUtils.writeVLong(out, line);
    WritableUtils.writeVInt(out, salt);
    out.writeByte(copied == null ? -1 : copied.ordinal());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    key.readFields(in);
    side = in.readBoolean() ? Side.LEFT : Side.RIGHT;
    split = WritableUtils.readVInt(in);
    line = WritableUtils.readVLong(in);
    salt = WritableUtils.readVInt(in);
    byte copiedSide = in.readByte();
    copied = copiedSide < 0 ? null : Side.values()[copiedSide];
  }

  /**
   * Sends both sides of a key to one reducer: the one that HashPartitioner would pick for the bare key. Each further
   * salt goes one reducer further, so two salts never meet, and the sort can ignore them.
   */
  public static final class ByKeyHash extends Partitioner<TaggedKey, Row> {
    @Override
    public int getPartition(TaggedKey tagged, Row row, int reducers) {
      int usual = tagged.isMissing() ? reducers - 1 : (tagged.key.hashCode() & Integer.MAX_VALUE) % reducers;
      return (usual + tagged.salt) % reducers;
    }
  }

  /** Makes both sides of a key one call of reduce. */
  public static final class ByKeyAlone extends WritableComparator {
    public ByKeyAlone() {
      super(TaggedKey.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable one, WritableComparable other) {
      return BY_KEY.compare((TaggedKey) one, (TaggedKey) other);
    }
  }
}
