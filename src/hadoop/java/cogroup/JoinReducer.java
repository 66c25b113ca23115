package cogroup;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Joins one key group at a time. It holds the right records, which arrive first, and the left ones stream past. */
public final class JoinReducer extends Reducer<TaggedKey, Row, NullWritable, Text> {
  private final HeldRows rights = new HeldRows();
  private final Text line = new Text();
  private Context context;
  private Settings settings;
  private JoinType type;
  private ResultFormat format;

  @Override
  protected void setup(Context context) throws IOException {
    this.context = context;
    settings = Settings.from(context.getConfiguration());
    type = JoinType.valueOf(settings.text("type").toUpperCase(Locale.ROOT));
    format = new ResultFormat(settings);
  }

  /** As the rows are walked, Hadoop updates the key, so its side is always that of the row at hand. */
  @Override
  protected void reduce(TaggedKey key, Iterable<Row> rows, Context context) throws IOException, InterruptedException {
    if (key.isMissing()) {
      for (Row row : rows) {
        writeUnmatched(key.side(), row);
        Counts.KEYLESS.in(context, key.side()).increment(1);
      }
      return;
    }

    long leftCount = 0;
    long rightCount = 0;
    for (Row row : rows) {
      if (key.side() == Side.RIGHT) {
        rightCount++;
        // Semi and anti joins only ask whether there is a right record.
        if (type.matched == JoinType.Matched.PAIRS) rights.add(row);
      } else {
        leftCount++;
        if (rightCount > 0) writeMatched(row);
        else writeUnmatched(Side.LEFT, row);
      }
    }
    if (leftCount == 0) rights.forEach(right -> writeUnmatched(Side.RIGHT, right));
    rights.clear();

    checkUnique(key, Side.LEFT, leftCount);
    checkUnique(key, Side.RIGHT, rightCount);
    if (leftCount > 0 && rightCount > 0) countMatches(leftCount, rightCount);
  }

  private void writeMatched(Row left) throws IOException, InterruptedException {
    if (type.matched == JoinType.Matched.PAIRS) rights.forEach(right -> write(left, right, "both"));
    if (type.matched == JoinType.Matched.LEFT_ONCE) write(left, null, "both");
  }

  private void writeUnmatched(Side side, Row row) throws IOException, InterruptedException {
    if (!type.keepsUnmatched(side)) return;
    if (side == Side.LEFT) write(row, null, "left only");
    else write(null, row, "right only");
  }

  private void write(Row left, Row right, String match) throws IOException, InterruptedException {
    line.set(format.line(left, right, match));
    context.write(NullWritable.get(), line);
  }

  private void checkUnique(TaggedKey key, Side side, long count) throws BadData {
    if (count < 2 || !settings.of(side).flag("unique")) return;
    String repeated = BadData.quoted(key.toString());
    throw new BadData("The " + side.word() + " keys must be unique, but " + repeated + " occurs " + count + " times.");
  }

  private void countMatches(long leftCount, long rightCount) {
    Counts.MATCHED.in(context, Side.LEFT).increment(leftCount);
    Counts.MATCHED.in(context, Side.RIGHT).increment(rightCount);
    Counts.PAIRS.in(context).increment(leftCount * rightCount);
    if (leftCount > 1 && rightCount > 1) Counts.MANY_TO_MANY_KEYS.in(context).increment(1);
  }

  @Override
  protected void cleanup(Context context) throws IOException {
    rights.clear();
  }
}
