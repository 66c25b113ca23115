package cogroup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.BitSet;
import org.apache.hadoop.io.WritableUtils;

/** Which records of a map-side join's held input found a partner. It serves the counters, and not the result. */
final class HeldMatches {
  private final BitSet records = new BitSet();
  /** Of the groups of several records, by their first: those that were found, and those that were found again. */
  private final BitSet once = new BitSet();
  private final BitSet twice = new BitSet();

  void note(HeldTable.Group group) {
    boolean isNew = !records.get(group.first);
    if (isNew) records.set(group.first, group.first + group.rows.size());
    if (group.rows.size() > 1) (isNew ? once : twice).set(group.first);
  }

  int records() {
    return records.cardinality();
  }

  int manyToManyKeys() {
    return twice.cardinality();
  }

  void write(DataOutput out) throws IOException {
    for (BitSet set : new BitSet[] {records, once, twice}) {
      WritableUtils.writeCompressedByteArray(out, set.toByteArray());
    }
  }

  /** Adds what another mapper wrote. */
  void addFrom(DataInput in) throws IOException {
    records.or(readSet(in));
    BitSet found = readSet(in);
    BitSet foundByBoth = (BitSet) found.clone();
    foundByBoth.and(once);
    once.or(found);
    twice.or(foundByBoth);
    twice.or(readSet(in));
  }

  private static BitSet readSet(DataInput in) throws IOException {
    return BitSet.valueOf(WritableUtils.readCompressedByteArray(in));
  }
}
