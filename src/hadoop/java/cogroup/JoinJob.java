package cogroup;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** A reduce-side join. Read {@link JoinMapper}, {@link TaggedKey} and {@link JoinReducer} next. */
public final class JoinJob extends Configured implements Tool {
  public static Job create(Configuration conf, Settings settings, Path output) throws IOException {
    Job job = Job.getInstance(conf, "Cogroup " + settings.text("type") + " join");
    settings.putIn(job.getConfiguration());
    job.setJarByClass(JoinJob.class);

    job.setInputFormatClass(JoinInputFormat.class);
    job.setMapperClass(JoinMapper.class);
    job.setMapOutputKeyClass(TaggedKey.class);
    job.setMapOutputValueClass(Row.class);

    // The secondary sort: records are sorted by the whole TaggedKey, but shared out and grouped by its key alone.
    job.setPartitionerClass(TaggedKey.ByKeyHash.class);
    job.setGroupingComparatorClass(TaggedKey.ByKeyAlone.class);

    job.setReducerClass(JoinReducer.class);
    job.setNumReduceTasks(settings.number("reducers"));
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(Text.class);
    FileOutputFormat.setOutputPath(job, output);
    return job;
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("Usage: yarn jar JAR SETTINGS_FILE OUTPUT_FOLDER");
      return 2;
    }
    try (Reader settings = Files.newBufferedReader(Paths.get(args[0]))) {
      return create(getConf(), Settings.read(settings), new Path(args[1])).waitForCompletion(true) ? 0 : 1;
    }
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new JoinJob(), args));
  }
}
