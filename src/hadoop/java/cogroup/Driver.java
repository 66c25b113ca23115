package cogroup;

import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What every strategy needs on the machine that submits it: jobs, counters, and a folder for the work between. */
public final class Driver implements Closeable {
  private static final FsPermission PRIVATE = new FsPermission((short) 0700);

  public interface Runner {
    /** Returns when the job has succeeded. One that is not the join is a first pass. */
    void run(Job job, boolean isJoin) throws Exception;
  }

  final Configuration conf;
  final Settings settings;
  final FileSystem fs;
  final Path output;
  final Counters counters = new Counters();
  private final Runner runner;
  private final Path workFolder;

  Driver(Configuration conf, Settings settings, Path output, Runner runner) throws IOException {
    this.conf = conf;
    this.settings = settings;
    this.runner = runner;
    fs = output.getFileSystem(conf);
    this.output = fs.makeQualified(output);
    workFolder = new Path(this.output.getParent(), ".cogroup-" + UUID.randomUUID() + ".tmp");
  }

  /** Hadoop would only say so after a first pass. */
  void checkOutput() throws IOException {
    if (fs.exists(output)) throw new FileAlreadyExistsException(output + " already exists.");
  }

  /** A job that reads these inputs. */
  Job newJob(String name, Side... sides) throws IOException {
    Job job = Job.getInstance(conf, "Cogroup " + name);
    settings.putIn(job.getConfiguration());
    job.setJarByClass(Driver.class);
    JoinInputFormat.read(job, sides);
    return job;
  }

  Job newJoin(Side... sides) throws IOException {
    Job job = newJob(settings.text("strategy") + " " + settings.text("type") + " join", sides);
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(Text.class);
    FileOutputFormat.setOutputPath(job, output);
    return job;
  }

  void runFirstPass(Job job) throws Exception {
    runner.run(job, false);
  }

  void runJoin(Job job) throws Exception {
    runner.run(job, true);
  }

  /** A place beside the output that only this user can read, and that lasts until the join ends. */
  Path workFile(String name) throws IOException {
    fs.mkdirs(workFolder.getParent());
    if (!FileSystem.mkdirs(fs, workFolder, PRIVATE)) throw new IOException("Cannot create " + workFolder);
    return new Path(workFolder, name);
  }

  @Override
  public void close() throws IOException {
    fs.delete(workFolder, true);
  }
}
