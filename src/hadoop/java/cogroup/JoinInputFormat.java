package cogroup;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Cuts the inputs into splits that know their side. MultipleInputs would do that too, but it cannot
 * take one path twice, and it reads commas and brackets in a path as syntax.
 */
public final class JoinInputFormat extends InputFormat<LongWritable, Row> {
  /** Hadoop's own files, and what Windows, Office and macOS leave in folders. */
  private static final Pattern NOT_DATA = Pattern.compile(
      "(?i)^([_.]|~\\$)|:zone\\.identifier\\z"
          + "|^(desktop\\.ini|(eh)?thumbs\\.db|icon\\r|\\$recycle\\.bin|system volume information)\\z");

  private static final String SIDES = "cogroup.input.sides";
  private static final String KEEPS_ORDER = "cogroup.input.keepsOrder";

  static void read(Job job, Side... sides) {
    job.setInputFormatClass(JoinInputFormat.class);
    job.getConfiguration().setStrings(SIDES, Arrays.stream(sides).map(Side::name).toArray(String[]::new));
  }

  /** Numbers the mappers, and so their part files, in the inputs' order. */
  static void keepOrder(Job job) {
    job.getConfiguration().setBoolean(KEEPS_ORDER, true);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    List<SideSplit> splits = new ArrayList<>();
    for (String side : job.getConfiguration().getStrings(SIDES)) {
      splits.addAll(splitsOf(job, Side.valueOf(side), splits.size()));
    }
    // Hadoop puts the longest splits first, and leaves equal ones as they come.
    if (job.getConfiguration().getBoolean(KEEPS_ORDER, false)) {
      long longest = splits.stream().mapToLong(SideSplit::getLength).max().orElse(0);
      for (SideSplit split : splits) split.stateLength(longest);
    }
    return new ArrayList<>(splits);
  }

  static List<SideSplit> splitsOf(JobContext job, Side side, int firstNumber) throws IOException {
    Settings settings = Settings.from(job.getConfiguration());
    Settings input = settings.of(side);
    Path path = new Path(input.text("path"));
    FileSystem fs = path.getFileSystem(job.getConfiguration());
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), new Path[] {path}, job.getConfiguration());
    FileStatus[] files = filesAt(fs, path);
    long total = Arrays.stream(files).mapToLong(FileStatus::getLen).sum();
    int mappers = settings.number("mappers");

    List<SideSplit> splits = new ArrayList<>();
    for (FileStatus file : files) {
      long length = file.getLen();
      if (length == 0) continue;
      long step = Math.min(file.getBlockSize(), FileInputFormat.getMaxSplitSize(job));
      if (mappers > 0) step = (total + mappers - 1) / mappers;
      if (!hasPlainLines(input) || !TextFile.canStartAnywhere(fs, file.getPath(), input)) step = length;
      for (long start = 0; start < length; start += step) {
        String[] hosts = fs.getFileBlockLocations(file, start, 1)[0].getHosts();
        int number = firstNumber + splits.size();
        splits.add(new SideSplit(side, number, file.getPath(), start, Math.min(step, length - start), hosts));
      }
    }
    // A map-side join with no mapper would leave neither a part file nor counters.
    if (total == 0 && files.length > 0) {
      splits.add(new SideSplit(side, firstNumber, files[0].getPath(), 0, 0, new String[0]));
    }
    return splits;
  }

  /** A mapper that starts in the middle cannot tell whether it is inside quotes, or among lines to skip. */
  private static boolean hasPlainLines(Settings input) {
    return input.flag("oneRecordPerLine") && input.number("skip") == 0 && input.number("linesAboveHeader") == 0;
  }

  /** A file, or a folder's files in name order, but for such as _SUCCESS. */
  private static FileStatus[] filesAt(FileSystem fs, Path path) throws IOException {
    FileStatus found = fs.getFileStatus(path);
    if (found.isFile()) return new FileStatus[] {found};
    FileStatus[] files = fs.listStatus(path, part -> !NOT_DATA.matcher(part.getName()).find());
    for (FileStatus file : files) {
      if (file.isDirectory()) throw new BadData(path + " holds a folder. An input folder must hold only files.");
    }
    Arrays.sort(files, Comparator.comparing(file -> file.getPath().getName()));
    return files;
  }

  @Override
  public RecordReader<LongWritable, Row> createRecordReader(InputSplit split, TaskAttemptContext context) {
    return new RowReader();
  }
}
