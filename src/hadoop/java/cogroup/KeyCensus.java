package cogroup;

import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * A first pass that counts each key, as word count does. It also reads any input whose keys must be unique, since
 * only in a plain reduce-side join do all the records of every key meet.
 */
final class KeyCensus {
  static final int ALL_KEYS = -1;
  private static final String KEPT = "cogroup.census.kept";

  private final Driver driver;
  private final Path folder;
  private Counters counters;

  private KeyCensus(Driver driver) throws IOException {
    this.driver = driver;
    folder = driver.workFile("census");
  }

  /** Each reducer keeps only its `kept` largest keys. */
  static KeyCensus take(Driver driver, int kept, Side... wanted) throws Exception {
    Set<Side> sides = uniqueSides(driver.settings);
    sides.addAll(Arrays.asList(wanted));
    KeyCensus census = new KeyCensus(driver);
    Job job = driver.newJob("key count", sides.toArray(new Side[0]));
    job.getConfiguration().setInt(KEPT, kept);
    job.setMapperClass(CountMapper.class);
    job.setCombinerClass(SumCombiner.class);
    job.setReducerClass(SumReducer.class);
    job.setNumReduceTasks(driver.settings.number("reducers"));
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(GroupSize.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, census.folder);
    driver.runFirstPass(job);
    census.counters = job.getCounters();
    if (census.counters == null) throw new IOException("Hadoop gave no counters. Is its history server running?");
    return census;
  }

  static void checkUnique(Driver driver) throws Exception {
    if (!uniqueSides(driver.settings).isEmpty()) take(driver, 0);
  }

  private static Set<Side> uniqueSides(Settings settings) {
    Set<Side> sides = EnumSet.allOf(Side.class);
    sides.removeIf(side -> !settings.of(side).flag("unique"));
    return sides;
  }

  /** With a key or without. */
  long records(Side side) {
    return Counts.RECORDS.in(counters, side).getValue();
  }

  /** The key and the size are the same two objects each time. */
  void forEach(BiConsumer<Text, GroupSize> action) throws IOException {
    Text key = new Text();
    GroupSize size = new GroupSize();
    for (FileStatus part : driver.fs.listStatus(folder, file -> file.getName().startsWith("part-"))) {
      try (SequenceFile.Reader in = new SequenceFile.Reader(driver.conf, SequenceFile.Reader.file(part.getPath()))) {
        while (in.next(key, size)) action.accept(key, size);
      }
    }
  }

  static final class CountMapper extends KeyingMapper<Text, GroupSize> {
    private final GroupSize one = new GroupSize();

    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      super.setup(context);
      one.add(split.side());
    }

    @Override
    void map(String key, Row row, long line, Context context) throws IOException, InterruptedException {
      if (!key.isEmpty()) context.write(new Text(key), one);
    }
  }

  static final class SumCombiner extends Reducer<Text, GroupSize, Text, GroupSize> {
    @Override
    protected void reduce(Text key, Iterable<GroupSize> sizes, Context context)
        throws IOException, InterruptedException {
      context.write(key, GroupSize.sum(sizes));
    }
  }

  static final class SumReducer extends Reducer<Text, GroupSize, Text, GroupSize> {
    private final PriorityQueue<Map.Entry<Text, GroupSize>> largest =
        new PriorityQueue<>(Comparator.comparingLong(entry -> entry.getValue().total()));
    private Settings settings;
    private int kept;

    @Override
    protected void setup(Context context) throws IOException {
      settings = Settings.from(context.getConfiguration());
      kept = context.getConfiguration().getInt(KEPT, ALL_KEYS);
    }

    @Override
    protected void reduce(Text key, Iterable<GroupSize> sizes, Context context)
        throws IOException, InterruptedException {
      GroupSize size = GroupSize.sum(sizes);
      size.checkUnique(key, settings);
      if (kept == ALL_KEYS) {
        context.write(key, size);
        return;
      }
      largest.add(new SimpleEntry<>(new Text(key), size));
      if (largest.size() > kept) largest.poll();
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (Map.Entry<Text, GroupSize> entry : largest) context.write(entry.getKey(), entry.getValue());
    }
  }
}
