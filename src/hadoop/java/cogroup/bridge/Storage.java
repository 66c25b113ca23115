package cogroup.bridge;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.fs.permission.FsPermission;

/** The file requests. Unlike `hadoop fs`, they take a path as it is, and never as a pattern. */
final class Storage {
  private static final FsPermission PRIVATE = new FsPermission((short) 0700);

  private final Configuration conf;
  private final List<Path> drafts = new ArrayList<>();
  private boolean isEnding;
  private Path written;
  private OutputStream out;

  Storage(Configuration conf) {
    this.conf = conf;
  }

  /** The path itself, by its own name if this one is a mount or a link, and then what is in it. */
  void list(Path path) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    FileStatus found = fs.getFileStatus(path);
    describe(found, fs.resolvePath(path));
    if (found.isDirectory()) for (FileStatus entry : fs.listStatus(path)) describe(entry, entry.getPath());
  }

  private static void describe(FileStatus file, Path path) {
    Wire.send("item", path, file.getPath().getName(), file.getLen(), file.isDirectory());
  }

  void read(Path path, long start, int length) throws IOException {
    try (FSDataInputStream in = path.getFileSystem(conf).open(path)) {
      byte[] bytes = new byte[length];
      in.readFully(start, bytes);
      Wire.send("item", (Object) bytes);
    }
  }

  Path makeDraft() throws IOException {
    FileSystem fs = FileSystem.get(conf);
    return isLocal(fs) ? makeLocalDraft() : makeDraftIn(fs, fs.getHomeDirectory());
  }

  Path makeDraftBeside(Path output) throws IOException {
    return makeDraftIn(output.getFileSystem(conf), output.getParent());
  }

  Path makeLocalDraft() throws IOException {
    Path draft = makeDraftIn(FileSystem.getLocal(conf), new Path(conf.get("hadoop.tmp.dir")));
    // The local runner's threads can write there until this process ends, so Cogroup removes it again afterwards.
    Wire.send("scratch", new File(draft.toUri()));
    return draft;
  }

  /** A draft is a hidden folder of the user's own that lasts as long as this process. */
  private synchronized Path makeDraftIn(FileSystem fs, Path parent) throws IOException {
    refuseIfEnding();
    Path draft = fs.makeQualified(new Path(parent, ".cogroup-" + UUID.randomUUID() + ".tmp"));
    fs.mkdirs(parent);
    drafts.add(draft);
    if (!FileSystem.mkdirs(fs, draft, PRIVATE)) throw new IOException("Cannot create " + draft);
    return draft;
  }

  private static boolean isLocal(FileSystem fs) {
    return fs.getUri().getScheme().equals("file");
  }

  /** Files are written one after another. */
  synchronized void append(Path file, byte[] bytes) throws IOException {
    refuseIfEnding();
    if (!file.equals(written)) {
      finishWriting();
      out = file.getFileSystem(conf).create(file, false);
      written = file;
    }
    out.write(bytes);
  }

  synchronized void finishWriting() throws IOException {
    OutputStream last = out;
    out = null;
    written = null;
    if (last != null) last.close();
  }

  /** FileSystem.rename would move the folder into one that has taken its name meanwhile. This refuses. */
  void publish(Path draft, Path target) throws IOException {
    finishWriting();
    FileSystem fs = target.getFileSystem(conf);
    try {
      FileContext.getFileContext(draft.toUri(), conf).rename(draft, fs.makeQualified(target), Options.Rename.NONE);
    } catch (UnsupportedFileSystemException onlyFileSystem) {
      // Many connectors have no FileContext, so looking first is the best that can be done.
      if (fs.exists(target) || !fs.rename(draft, target)) throw new IOException("Cannot create " + target);
    }
  }

  void remove(Path path) throws IOException {
    path.getFileSystem(conf).delete(path, true);
  }

  synchronized void removeDrafts() {
    isEnding = true;
    for (Path draft : drafts) {
      try {
        draft.getFileSystem(conf).delete(draft, true);
      } catch (IOException error) {
        Wire.send("leftover", draft);
      }
    }
  }

  private void refuseIfEnding() throws IOException {
    if (isEnding) throw new IOException("Cancelled");
  }
}
