package cogroup.bridge;

import cogroup.JoinJob;
import cogroup.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Submits a join's jobs, and reports on each until it ends. */
final class Submission {
  private static final int EVENTS_AT_ONCE = 1000;
  /** A submission to a cluster that is up ends sooner. One to a cluster that is down is retried for minutes. */
  private static final int SUBMIT_SECONDS = 5;
  private static final int KILL_SECONDS = 18;

  private final Configuration conf;
  private final Storage storage;
  private final Lock submitting = new ReentrantLock();
  private volatile Job running;
  private volatile boolean isKilled;
  private int eventsSeen;

  Submission(Configuration conf, Storage storage) {
    this.conf = conf;
    this.storage = storage;
  }

  void run(String settings, Path output) throws Exception {
    Configuration own = new JobConf(conf);
    // The parts are read back as text, whatever the cluster would do by default.
    own.setBoolean(FileOutputFormat.COMPRESS, false);
    // The local runner leaves the mappers' output, for anyone to read, when a job does not end well.
    if (conf.get("mapreduce.framework.name", "local").equals("local")) {
      own.set("mapreduce.cluster.local.dir", storage.makeLocalDraft().toUri().getPath());
    }
    send(JoinJob.join(own, Settings.read(new StringReader(settings)), output, this::follow), "counted");
  }

  private void follow(Job job, boolean isJoin) throws Exception {
    submit(job);
    eventsSeen = 0;
    String id = job.getJobID().toString().replaceFirst("^job_(?=\\d)", "application_");
    Wire.send("item", "submitted", id, id.startsWith("application_") ? job.getTrackingURL() : "", isJoin);

    while (!job.isComplete()) {
      report(job);
      Thread.sleep(Job.getProgressPollInterval(conf));
    }
    running = null;
    report(job);
    JobStatus status = job.getStatus();
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      awaitLocalRunner();
      throw new IOException(id + " " + status.getState() + ": " + status.getFailureInfo());
    }
    if (isJoin) reportTasks(job);
  }

  /** It marks a job as failed before it logs why. */
  private static void awaitLocalRunner() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getClass().getName().endsWith(".LocalJobRunner$Job")) thread.join();
    }
  }

  private void submit(Job job) throws Exception {
    submitting.lock();
    try {
      if (isKilled) throw new IOException("Cancelled");
      job.submit();
      running = job;
    } finally {
      submitting.unlock();
    }
  }

  private void report(Job job) throws IOException, InterruptedException {
    send(job.getCounters(), "progress", job.mapProgress(), job.reduceProgress());

    // The local runner logs why a task failed. This does the same for a cluster.
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(eventsSeen, EVENTS_AT_ONCE)) {
      eventsSeen++;
      if (event.getStatus() == TaskCompletionEvent.Status.SUCCEEDED) continue;
      for (String diagnostic : job.getTaskDiagnostics(event.getTaskAttemptId())) Wire.send("log", diagnostic);
    }
  }

  /** The local runner keeps no account of its tasks. */
  private static void reportTasks(Job job) throws IOException, InterruptedException {
    for (TaskReport task : job.getTaskReports(TaskType.MAP)) {
      reportTask("mapper", task, TaskCounter.MAP_INPUT_RECORDS, FileInputFormatCounter.BYTES_READ);
    }
    for (TaskReport task : job.getTaskReports(TaskType.REDUCE)) {
      reportTask("reducer", task, TaskCounter.REDUCE_INPUT_RECORDS, TaskCounter.REDUCE_SHUFFLE_BYTES);
    }
  }

  private static void reportTask(String kind, TaskReport task, Enum<?> records, Enum<?> bytes) {
    Counters counters = task.getTaskCounters();
    long recordCount = counters.findCounter(records).getValue();
    Wire.send("item", "task", kind, task.getTaskID().getId(), recordCount, counters.findCounter(bytes).getValue());
  }

  /** An item of these first fields, and then three for each counter. */
  private static void send(Counters counters, Object... first) {
    List<Object> fields = new ArrayList<>(Arrays.asList(first));
    for (CounterGroup group : counters == null ? new Counters() : counters) {
      for (Counter counter : group) {
        fields.addAll(Arrays.asList(group.getDisplayName(), counter.getName(), counter.getValue()));
      }
    }
    Wire.send("item", fields.toArray());
  }

  /** Gives up in time for the drafts to be removed, since Hadoop allows a shutdown hook half a minute. */
  void kill() {
    isKilled = true;
    Job job = null;
    try {
      submitting.tryLock(SUBMIT_SECONDS, TimeUnit.SECONDS);
      job = running;
      if (job == null) return;
      FutureTask<Void> killing = new FutureTask<>(killer(job));
      new Thread(killing).start();
      killing.get(KILL_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | InterruptedException | TimeoutException error) {
      if (job != null) Wire.send("leftover", job.getJobID());
    }
  }

  private static Callable<Void> killer(Job job) {
    return () -> {
      job.killJob();
      return null;
    };
  }
}
