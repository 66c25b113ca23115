package cogroup;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Joins one key group at a time. It holds the right records, which arrive first, and the left ones stream past. */
final class JoinReducer extends Reducer<TaggedKey, Row, NullWritable, Text> {
  private final HeldRows rights = new HeldRows();
  private Settings settings;
  private JoinType type;
  private ResultWriter result;

  @Override
  protected void setup(Context context) throws IOException {
    settings = Settings.from(context.getConfiguration());
    type = JoinType.of(settings);
    result = new ResultWriter(settings, context, context::write);
  }

  /** As the rows are walked, Hadoop updates the key, so its side is always that of the row at hand. */
  @Override
  protected void reduce(TaggedKey key, Iterable<Row> rows, Context context) throws IOException, InterruptedException {
    if (key.isMissing()) {
      for (Row row : rows) {
        result.unmatched(key.side(), row);
        Counts.KEYLESS.in(context, key.side()).increment(1);
      }
      return;
    }

    GroupSize size = new GroupSize();
    for (Row row : rows) {
      size.add(key.side());
      if (key.side() == Side.LEFT) join(row, size.right > 0, key.hasCopiesOf(Side.LEFT));
      // Semi and anti joins only ask whether there is a right record.
      else if (type.makesPairs()) rights.add(row);
    }
    if (size.left == 0 && !key.hasCopiesOf(Side.RIGHT)) rights.forEach(right -> result.unmatched(Side.RIGHT, right));
    rights.clear();

    size.checkUnique(key.key(), settings);
    if (size.left > 0 && size.right > 0) countMatches(key, size, context);
  }

  /** A salted join's copies only make pairs. All else is left to their originals. */
  private void join(Row left, boolean hasPartners, boolean isCopy) throws IOException, InterruptedException {
    rights.forEach(right -> result.pair(left, right));
    if (isCopy) return;
    if (hasPartners) result.matched(left);
    else result.unmatched(Side.LEFT, left);
  }

  private static void countMatches(TaggedKey key, GroupSize size, Context context) {
    for (Side side : Side.values()) {
      if (!key.hasCopiesOf(side)) Counts.MATCHED.in(context, side).increment(size.of(side));
    }
    Counts.PAIRS.in(context).increment(size.left * size.right);
    // No reducer sees all of a hot key, so the driver counts those.
    if (size.isManyToMany() && !key.isHot()) Counts.MANY_TO_MANY_KEYS.in(context).increment(1);
  }

  @Override
  protected void cleanup(Context context) throws IOException {
    rights.clear();
  }
}
