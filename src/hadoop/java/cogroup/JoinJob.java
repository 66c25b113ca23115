package cogroup;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Runs a join by the strategy that its settings name. Read {@link ReduceSideJoin} next. */
public final class JoinJob extends Configured implements Tool {
  /** Gives what was counted outside the join's own job. */
  public static Counters join(Configuration conf, Settings settings, Path output, Driver.Runner runner)
      throws Exception {
    try (Driver driver = new Driver(conf, settings, output, runner)) {
      driver.checkOutput();
      switch (settings.text("strategy")) {
        case "reduce-side":
          driver.runJoin(ReduceSideJoin.job(driver, JoinMapper.class));
          break;
        case "map-side":
          MapSideJoin.run(driver);
          break;
        case "bloom":
          BloomJoin.run(driver);
          break;
        case "salted":
          SaltedJoin.run(driver);
          break;
        default:
          throw new IllegalArgumentException("The strategy must be reduce-side, map-side, bloom or salted.");
      }
      return driver.counters;
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("Usage: yarn jar JAR SETTINGS_FILE OUTPUT_FOLDER");
      return 2;
    }
    try (Reader settings = Files.newBufferedReader(Paths.get(args[0]))) {
      Counters counters = join(getConf(), Settings.read(settings), new Path(args[1]), JoinJob::await);
      if (counters.countCounters() > 0) System.err.println(counters);
      return 0;
    }
  }

  private static void await(Job job, boolean isJoin) throws Exception {
    if (!job.waitForCompletion(true)) throw new IOException(job.getJobName() + " failed. Its log says why.");
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new JoinJob(), args));
  }
}
