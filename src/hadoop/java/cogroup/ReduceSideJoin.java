package cogroup;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;

/** Every record crosses the shuffle. Read {@link JoinMapper}, {@link TaggedKey} and {@link JoinReducer} next. */
final class ReduceSideJoin {
  private ReduceSideJoin() {}

  /** The Bloom and salted joins are this job with a mapper of their own. */
  static Job job(Driver driver, Class<? extends JoinMapper> mapper) throws IOException {
    Job job = driver.newJoin(Side.values());
    job.setMapperClass(mapper);
    job.setMapOutputKeyClass(TaggedKey.class);
    job.setMapOutputValueClass(Row.class);

    // The secondary sort: records are sorted by the whole TaggedKey, but shared out and grouped by its key alone.
    job.setPartitionerClass(TaggedKey.ByKeyHash.class);
    job.setGroupingComparatorClass(TaggedKey.ByKeyAlone.class);

    job.setReducerClass(JoinReducer.class);
    job.setNumReduceTasks(driver.settings.number("reducers"));
    return job;
  }
}
