package cogroup.bridge;

import cogroup.HeldTable;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Does Cogroup's bidding inside the user's own Hadoop client, one request at a time. When its input
 * ends, as it does however Cogroup ends, it kills the job and removes the drafts.
 */
public final class Bridge {
  private final Configuration conf;
  private final Storage storage;
  private final Submission submission;

  private Bridge(Configuration conf) {
    this.conf = conf;
    storage = new Storage(conf);
    submission = new Submission(conf, storage);
  }

  public static void main(String[] args) throws Exception {
    Wire.takeStandardOutput();
    Bridge bridge = new Bridge(new JobConf());
    ShutdownHookManager.get().addShutdownHook(bridge::cleanUp, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    // On a thread of their own, so that the end of the input is seen in the middle of one.
    ExecutorService requests = Executors.newSingleThreadExecutor();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    for (String line; (line = in.readLine()) != null; ) {
      Wire request = new Wire(line);
      requests.execute(() -> bridge.answer(request));
    }
    System.exit(0);
  }

  private void answer(Wire request) {
    try {
      perform(request);
      Wire.send("done");
    } catch (Throwable error) {
      Wire.send("failed", error.getClass().getSimpleName(), error.getMessage() == null ? error : error.getMessage());
    }
  }

  private void perform(Wire request) throws Exception {
    switch (request.text(0)) {
      case "list":
        storage.list(request.path(1));
        break;
      case "read":
        storage.read(request.path(1), request.number(2), (int) request.number(3));
        break;
      case "draft":
        Wire.send("item", request.text(1).isEmpty() ? storage.makeDraft() : storage.makeDraftBeside(request.path(1)));
        break;
      case "append":
        storage.append(request.path(1), request.bytes(2));
        break;
      case "publish":
        storage.publish(request.path(1), request.path(2));
        break;
      case "remove":
        storage.remove(request.path(1));
        break;
      case "room":
        Wire.send("item", HeldTable.room(conf));
        break;
      case "run":
        storage.finishWriting();
        submission.run(request.text(1), request.path(2));
        break;
      default:
        throw new IllegalArgumentException(request.text(0));
    }
  }

  private void cleanUp() {
    try {
      submission.kill();
    } finally {
      storage.removeDrafts();
    }
  }
}
