package cogroup;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Every mapper holds one input in memory and streams its split of the other. There is no shuffle and no reducer. */
final class MapSideJoin {
  private static final String NOTES = "_matches";

  private MapSideJoin() {}

  static void run(Driver driver) throws Exception {
    JoinType type = JoinType.of(driver.settings);
    if (type == JoinType.FULL) {
      throw new IllegalArgumentException("A full join cannot be map-side: no mapper knows what the others matched.");
    }
    Side held = heldSide(type);
    Job job = driver.newJoin(held.opposite());
    JoinInputFormat.keepOrder(job);
    job.setMapperClass(ProbeMapper.class);
    job.setNumReduceTasks(0);
    try (DataOutputStream out = CacheFile.create(driver, job)) {
      HeldTable.write(driver, job, held, out);
    }
    KeyCensus.checkUnique(driver);
    driver.runJoin(job);
    countMatches(driver, held);
  }

  private static Side heldSide(JoinType type) {
    return type == JoinType.RIGHT ? Side.LEFT : Side.RIGHT;
  }

  /** A held record may have matched in any mapper, so only their notes together can say how many did. */
  private static void countMatches(Driver driver, Side held) throws IOException {
    HeldMatches all = new HeldMatches();
    for (FileStatus notes : driver.fs.listStatus(driver.output, file -> file.getName().startsWith(NOTES))) {
      try (DataInputStream in = driver.fs.open(notes.getPath())) {
        all.addFrom(in);
      }
      driver.fs.delete(notes.getPath(), false);
    }
    Counts.MATCHED.in(driver.counters, held).increment(all.records());
    Counts.MANY_TO_MANY_KEYS.in(driver.counters).increment(all.manyToManyKeys());
  }

  static final class ProbeMapper extends KeyingMapper<NullWritable, Text> {
    private final HeldMatches matches = new HeldMatches();
    private HeldTable held;
    private ResultWriter result;
    private boolean makesPairs;
    private Counter matched;
    private Counter pairs;

    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      super.setup(context);
      try (DataInputStream in = CacheFile.open(context)) {
        held = HeldTable.read(in);
      }
      result = new ResultWriter(settings, context, context::write);
      makesPairs = JoinType.of(settings).makesPairs();
      matched = Counts.MATCHED.in(context, split.side());
      pairs = Counts.PAIRS.in(context);
    }

    @Override
    void map(String key, Row row, long line, Context context) throws IOException, InterruptedException {
      HeldTable.Group partners = held.find(key);
      if (partners == null) {
        if (key.isEmpty()) Counts.KEYLESS.in(context, split.side()).increment(1);
        result.unmatched(split.side(), row);
        return;
      }
      matches.note(partners);
      matched.increment(1);
      pairs.increment(partners.rows.size());
      if (makesPairs) writePairs(row, partners.rows);
      else result.matched(row);
    }

    private void writePairs(Row streamed, List<Row> partners) throws IOException, InterruptedException {
      for (Row partner : partners) {
        if (split.side() == Side.LEFT) result.pair(streamed, partner);
        else result.pair(partner, streamed);
      }
    }

    /** As part of the task's output, the notes count only if this attempt does. */
    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      Path notes = FileOutputFormat.getPathForWorkFile(context, NOTES, "");
      try (DataOutputStream out = notes.getFileSystem(context.getConfiguration()).create(notes)) {
        matches.write(out);
      }
    }
  }
}
