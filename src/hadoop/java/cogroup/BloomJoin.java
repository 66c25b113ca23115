package cogroup;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** A reduce-side join in which a filter of the smaller input's keys keeps most unmatched records from the shuffle. */
final class BloomJoin {
  private BloomJoin() {}

  static void run(Driver driver) throws Exception {
    Side smaller = driver.settings.side("filtered").opposite();
    KeyCensus census = KeyCensus.take(driver, KeyCensus.ALL_KEYS, smaller);
    KeyFilter filter = KeyFilter.suiting(census.records(smaller), driver.settings.number("bloomBits"));
    census.forEach((key, size) -> {
      if (size.of(smaller) > 0) filter.add(key);
    });
    Counts.FILTER_BITS.in(driver.counters).increment(filter.bits);

    Job job = ReduceSideJoin.job(driver, FilterMapper.class);
    JoinInputFormat.keepOrder(job);
    try (DataOutputStream out = CacheFile.create(driver, job)) {
      filter.write(out);
    }
    driver.runJoin(job);
  }

  static final class FilterMapper extends JoinMapper {
    /** Null in the mappers of the smaller input. */
    private KeyFilter filter;
    private Counter ruledOut;
    private ResultWriter result;
    /** The mapper's own part-m file, if the type keeps what is ruled out. */
    private RecordWriter<NullWritable, Text> part;

    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      super.setup(context);
      if (split.side() != settings.side("filtered")) return;
      try (DataInputStream in = CacheFile.open(context)) {
        filter = KeyFilter.read(in);
      }
      ruledOut = Counts.RULED_OUT.in(context);
      if (!JoinType.of(settings).keepsUnmatched(split.side())) return;
      part = new TextOutputFormat<NullWritable, Text>().getRecordWriter(context);
      result = new ResultWriter(settings, context, part::write);
    }

    @Override
    void send(Row row, Context context) throws IOException, InterruptedException {
      if (filter == null || (!taggedKey.isMissing() && filter.mayHold(taggedKey.key()))) {
        super.send(row, context);
        return;
      }
      ruledOut.increment(1);
      if (taggedKey.isMissing()) Counts.KEYLESS.in(context, split.side()).increment(1);
      if (result != null) result.unmatched(split.side(), row);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      if (part != null) part.close(context);
    }
  }
}
