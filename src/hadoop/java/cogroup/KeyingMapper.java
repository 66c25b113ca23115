package cogroup;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Mapper;

/** What all the mappers do first: learn their input, and count and key its records. */
abstract class KeyingMapper<K, V> extends Mapper<LongWritable, Row, K, V> {
  Settings settings;
  SideSplit split;
  private KeyRules keyRules;
  private Counter records;

  @Override
  protected void setup(Context context) throws IOException, InterruptedException {
    settings = Settings.from(context.getConfiguration());
    // The split knows its side. Nothing in a record has to, so a table can be joined with itself.
    split = (SideSplit) context.getInputSplit();
    keyRules = new KeyRules(settings, split.side());
    records = Counts.RECORDS.in(context, split.side());
  }

  @Override
  protected final void map(LongWritable line, Row row, Context context) throws IOException, InterruptedException {
    records.increment(1);
    map(keyRules.keyOf(row), row, line.get(), context);
  }

  /** A record that has no key gets the empty one. */
  abstract void map(String key, Row row, long line, Context context) throws IOException, InterruptedException;
}
