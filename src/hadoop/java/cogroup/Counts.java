package cogroup;

import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The job's own counters. They are enough to work out the size of all six joins. */
enum Counts {
  RECORDS,
  BLANK_ROWS,
  SHORT_ROWS,
  KEYLESS,
  MATCHED,
  PAIRS,
  MANY_TO_MANY_KEYS,
  RESULT_ROWS,
  FILTER_BITS,
  RULED_OUT,
  HOT_KEYS,
  COPIES;

  private static final String GROUP = "Cogroup";

  Counter in(TaskAttemptContext context) {
    return context.getCounter(GROUP, name());
  }

  Counter in(TaskAttemptContext context, Side side) {
    return context.getCounter(GROUP, side + "_" + name());
  }

  Counter in(Counters counters) {
    return counters.findCounter(GROUP, name());
  }

  Counter in(Counters counters, Side side) {
    return counters.findCounter(GROUP, side + "_" + name());
  }
}
