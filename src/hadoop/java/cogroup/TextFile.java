package cogroup;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.LimitInputStream;
import org.apache.hadoop.util.ReflectionUtils;

/** The whole lines of one split, unpacked and decoded. */
final class TextFile implements Closeable {
  private static final String GZIP = "\u001f\u008b";
  private static final String ZSTD_OR_ZIP = "\\(\u00b5/\u00fd|PK\3\4";
  private static final String UTF_8_MARK = "\u00ef\u00bb\u00bf";
  private static final String[] UTF_16_MARKS = {"\u00ff\u00fe", "\u00fe\u00ff"};

  final Reader text;
  /** Where the first line starts in the file. */
  final long start;
  private final long end;
  private final FSDataInputStream file;

  TextFile(FileSystem fs, FileSplit split, Settings input) throws IOException {
    file = fs.open(split.getPath());
    String first = firstBytes(file);
    if ((first + (char) file.read()).matches(ZSTD_OR_ZIP)) {
      file.close();
      throw new BadData(split.getPath() + " is zstd or zip, unlike the input's first files. Join a local copy.");
    }
    start = split.getStart() == 0 ? 0 : afterLineAt(split.getStart());
    long size = fs.getFileStatus(split.getPath()).getLen();
    long cut = split.getStart() + split.getLength();
    end = cut < size ? afterLineAt(cut) : size;
    file.seek(start);

    InputStream stored = new LimitInputStream(file, end - start);
    InputStream unpacked = first.startsWith(GZIP) ? gunzipped(stored, fs.getConf()) : stored;
    PushbackInputStream bytes = new PushbackInputStream(unpacked, 3);
    if (start == 0) {
      first = firstBytes(bytes);
      if (!first.equals(UTF_8_MARK)) bytes.unread(first.getBytes(StandardCharsets.ISO_8859_1));
    }
    // A decoder of its own makes bad bytes an error, where a reader would replace them.
    text = new InputStreamReader(bytes, charsetOf(first, input).newDecoder());
  }

  /** Whether a line's end can be found without reading from the start. */
  static boolean canStartAnywhere(FileSystem fs, Path path, Settings input) throws IOException {
    try (InputStream file = fs.open(path)) {
      String first = firstBytes(file);
      return !first.startsWith(GZIP) && !charsetOf(first, input).name().matches("UTF-16.*|ISO-2022.*");
    }
  }

  float progress() throws IOException {
    return end == start ? 1 : Math.min(1, (float) (file.getPos() - start) / (end - start));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  /** Two neighbouring splits both move their border here, so each line is read exactly once. */
  private long afterLineAt(long position) throws IOException {
    file.seek(position);
    int last = file.read();
    while (last != -1 && last != '\n' && last != '\r') last = file.read();
    long after = file.getPos();
    return last == '\r' && file.read() == '\n' ? after + 1 : after;
  }

  /** Java's own GZIPInputStream takes a damaged member after the first for the end of the file. */
  private static InputStream gunzipped(InputStream packed, Configuration conf) throws IOException {
    return ReflectionUtils.newInstance(GzipCodec.class, conf).createInputStream(packed);
  }

  /** A byte-order mark overrules the setting. */
  private static Charset charsetOf(String first, Settings input) {
    if (first.equals(UTF_8_MARK)) return StandardCharsets.UTF_8;
    for (String mark : UTF_16_MARKS) if (first.startsWith(mark)) return StandardCharsets.UTF_16;
    return Charset.forName(input.text("encoding"));
  }

  private static String firstBytes(InputStream in) throws IOException {
    StringBuilder bytes = new StringBuilder();
    for (int next; bytes.length() < 3 && (next = in.read()) != -1; ) bytes.append((char) next);
    return bytes.toString();
  }
}
