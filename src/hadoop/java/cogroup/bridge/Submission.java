package cogroup.bridge;

import cogroup.JoinJob;
import cogroup.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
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

  private final Configuration conf;
  private Job running;
  private boolean isKilled;
  private int eventsSeen;

  Submission(Configuration conf) {
    this.conf = conf;
  }

  void run(String settings, Path output) throws Exception {
    Job job = JoinJob.create(conf, Settings.read(new StringReader(settings)), output);
    // The parts are read back as text, whatever the cluster would do by default.
    FileOutputFormat.setCompressOutput(job, false);
    submit(job);
    String id = job.getJobID().toString().replaceFirst("^job_(?=\\d)", "application_");
    Wire.send("item", "submitted", id, id.startsWith("application_") ? job.getTrackingURL() : "");

    while (!job.isComplete()) {
      report(job);
      Thread.sleep(Job.getProgressPollInterval(conf));
    }
    synchronized (this) {
      running = null;
    }
    report(job);
    JobStatus status = job.getStatus();
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      throw new IOException(id + " " + status.getState() + ": " + status.getFailureInfo());
    }
  }

  private synchronized void submit(Job job) throws Exception {
    if (isKilled) throw new IOException("Cancelled");
    job.submit();
    running = job;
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

  synchronized void kill() {
    isKilled = true;
    if (running == null) return;
    try {
      running.killJob();
    } catch (IOException error) {
      Wire.send("leftover", running.getJobID());
    }
  }
}
