package cogroup;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Mapper;

/** Emits each record under its key, tagged with the input that it came from. */
public final class JoinMapper extends Mapper<LongWritable, Row, TaggedKey, Row> {
  private final TaggedKey taggedKey = new TaggedKey();
  private SideSplit split;
  private KeyRules keyRules;
  private Counter records;

  @Override
  protected void setup(Context context) throws IOException {
    // The split knows its side. Nothing in a record has to, so a table can be joined with itself.
    split = (SideSplit) context.getInputSplit();
    keyRules = new KeyRules(Settings.from(context.getConfiguration()), split.side());
    records = Counts.RECORDS.in(context, split.side());
  }

  @Override
  protected void map(LongWritable line, Row row, Context context) throws IOException, InterruptedException {
    taggedKey.set(keyRules.keyOf(row), split.side(), split.number(), line.get());
    context.write(taggedKey, row);
    records.increment(1);
  }
}
