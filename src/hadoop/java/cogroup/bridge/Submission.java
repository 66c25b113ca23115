package cogroup.bridge;

import cogroup.JoinJob;
import cogroup.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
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
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Submits the join, and reports on it until it ends. */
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
    Job job = JoinJob.create(conf, Settings.read(new StringReader(settings)), output);
    // The parts are read back as text, whatever the cluster would do by default.
    FileOutputFormat.setCompressOutput(job, false);
    // The local runner leaves the mappers' output, for anyone to read, when a job does not end well.
    if (conf.get("mapreduce.framework.name", "local").equals("local")) {
      job.getConfiguration().set("mapreduce.cluster.local.dir", storage.makeLocalDraft().toUri().getPath());
    }
    submit(job);
    String id = job.getJobID().toString().replaceFirst("^job_(?=\\d)", "application_");
    Wire.send("item", "submitted", id, id.startsWith("application_") ? job.getTrackingURL() : "");

    while (!job.isComplete()) {
      report(job);
      Thread.sleep(Job.getProgressPollInterval(conf));
    }
    running = null;
    report(job);
    JobStatus status = job.getStatus();
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      throw new IOException(id + " " + status.getState() + ": " + status.getFailureInfo());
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
    List<Object> fields = new ArrayList<>();
    fields.add("progress");
    fields.add(job.mapProgress());
    fields.add(job.reduceProgress());
    Counters counters = job.getCounters();
    for (CounterGroup group : counters == null ? new Counters() : counters) {
      for (Counter counter : group) {
        fields.add(group.getDisplayName());
        fields.add(counter.getName());
        fields.add(counter.getValue());
      }
    }
    Wire.send("item", fields.toArray());

    // The local runner logs why a task failed. This does the same for a cluster.
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(eventsSeen, EVENTS_AT_ONCE)) {
      eventsSeen++;
      if (event.getStatus() == TaskCompletionEvent.Status.SUCCEEDED) continue;
      for (String diagnostic : job.getTaskDiagnostics(event.getTaskAttemptId())) Wire.send("log", diagnostic);
    }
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
