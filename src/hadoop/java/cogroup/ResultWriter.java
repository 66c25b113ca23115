package cogroup;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Writes the rows that the join's type keeps, and passes over the others. */
final class ResultWriter {
  interface Output {
    void write(NullWritable nothing, Text line) throws IOException, InterruptedException;
  }

  private final Text line = new Text();
  private final JoinType type;
  private final ResultFormat format;
  private final Counter rows;
  private final Output output;

  ResultWriter(Settings settings, TaskAttemptContext task, Output output) {
    type = JoinType.of(settings);
    format = new ResultFormat(settings);
    rows = Counts.RESULT_ROWS.in(task);
    this.output = output;
  }

  void pair(Row left, Row right) throws IOException, InterruptedException {
    if (type.makesPairs()) write(left, right, "both");
  }

  /** Once for each left record that has partners, however many. */
  void matched(Row left) throws IOException, InterruptedException {
    if (type.matched == JoinType.Matched.LEFT_ONCE) write(left, null, "both");
  }

  void unmatched(Side side, Row row) throws IOException, InterruptedException {
    if (!type.keepsUnmatched(side)) return;
    if (side == Side.LEFT) write(row, null, "left only");
    else write(null, row, "right only");
  }

  private void write(Row left, Row right, String match) throws IOException, InterruptedException {
    line.set(format.line(left, right, match));
    output.write(NullWritable.get(), line);
    rows.increment(1);
  }
}
