package cogroup;

import java.io.IOException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives a mapper the data records of its split, each with its line: no titles, no header and no blank rows. */
final class RowReader extends RecordReader<LongWritable, Row> {
  private static final Pattern SEPARATORS = Pattern.compile("[\\x01\\t;,|]");

  private final LongWritable line = new LongWritable();
  private Configuration conf;
  private Function<Counts, Counter> counters;
  private SideSplit split;
  private Settings input;
  private int width;
  private RowShape shape;
  private TextFile file;
  private DelimitedParser parser;
  private Row row;
  private long blankRowsAbove;
  private boolean hasSplitRow;
  private boolean hasOtherSeparator;
  /** Nothing but rows that start with # has been read from this file, and no header. */
  private boolean isAtTop;

  @Override
  public void initialize(InputSplit inputSplit, TaskAttemptContext context) throws IOException {
    SideSplit own = (SideSplit) inputSplit;
    open(own, context.getConfiguration(), count -> count.in(context, own.side()));
  }

  void open(SideSplit split, Configuration conf, Function<Counts, Counter> counters) throws IOException {
    this.split = split;
    this.conf = conf;
    this.counters = counters;
    input = Settings.from(conf).of(split.side());
    width = input.number("width");
    shape = new RowShape(input);
    boolean hasHeader = split.getStart() == 0 && passHeader();
    if (!hasHeader) startBelow(input.number("skip"));
    hasSplitRow = hasHeader;
    isAtTop = split.getStart() == 0 && !hasHeader;
    blankRowsAbove = parser.blankRows();
  }

  /** Each file of a folder may repeat the header, with its titles or without. */
  private boolean passHeader() throws IOException {
    List<String> header = folded(input.list("header"));
    if (header.isEmpty()) return false;
    if (header.equals(rowBelow(input.number("linesAboveHeader"), 0))) return true;
    if (header.equals(rowBelow(input.number("skip"), input.number("titles")))) return true;
    List<String> first = rowBelow(input.number("skip"), 0);
    if (header.equals(first)) return true;

    // Another header, with the columns moved or renamed, would otherwise become a record above misplaced cells.
    Set<String> names = new HashSet<>(header);
    names.remove("");
    if (first != null && 2 * names.stream().filter(first::contains).count() >= names.size()) {
      throw parser.fault("this header differs from that of the input's first file.");
    }
    return false;
  }

  private List<String> rowBelow(int lines, int titles) throws IOException {
    startBelow(lines);
    try {
      for (int title = 0; title < titles; title++) parser.next();
      List<String> cells = parser.next();
      return cells == null ? null : folded(cells);
    } catch (BadData noHeader) {
      return null;
    }
  }

  private static List<String> folded(List<String> names) {
    return names.stream()
        .map(name -> Normalizer.normalize(name.trim(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT))
        .collect(Collectors.toList());
  }

  private void startBelow(int skip) throws IOException {
    if (file != null) file.close();
    file = new TextFile(split.getPath().getFileSystem(conf), split, input);
    String place = split.getPath() + (file.start == 0 ? ":" : ", from byte " + file.start + ", line ");
    parser = new DelimitedParser(file.text, place, input);
    if (file.start == 0) parser.skipLines(Math.max(skip, parser.startsWithSepLine() ? 1 : 0));
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    List<String> cells = parser.next();
    checkSeparator(cells);
    if (cells == null) return false;
    if (isAtTop) checkComments(cells);
    if (cells.size() < width) counters.apply(Counts.SHORT_ROWS).increment(1);
    shape.check(cells, parser);
    line.set(parser.recordLine());
    row = new Row(Arrays.copyOf(cells.toArray(new String[0]), width));
    return true;
  }

  /** Comments in a file that the sample never showed would pass for records, and so would the header below them. */
  private void checkComments(List<String> cells) throws BadData {
    isAtTop = cells.get(0) != null && cells.get(0).startsWith("#");
    List<String> header = folded(input.list("header"));
    if (isAtTop ? cells.size() != width : !header.isEmpty() && header.equals(folded(cells))) {
      throw parser.fault("this file has # comments, which the input's first files lack. Join a local copy instead.");
    }
  }

  /** A file of the folder that has another separator would pass for short rows. At its end, that is known. */
  private void checkSeparator(List<String> cells) throws BadData {
    if (hasSplitRow || width == 1 || split.getStart() > 0) return;
    if (cells == null) {
      if (hasOtherSeparator) throw parser.fault("this file has another separator than the input's first file.");
    } else if (cells.size() > 1) {
      hasSplitRow = true;
    } else if (cells.get(0) != null) {
      hasOtherSeparator |= SEPARATORS.matcher(cells.get(0).replace(input.text("delimiter"), "")).find();
    }
  }

  @Override
  public LongWritable getCurrentKey() {
    return line;
  }

  @Override
  public Row getCurrentValue() {
    return row;
  }

  @Override
  public float getProgress() throws IOException {
    return file == null ? 0 : file.progress();
  }

  @Override
  public void close() throws IOException {
    if (file == null) return;
    counters.apply(Counts.BLANK_ROWS).increment(parser.blankRows() - blankRowsAbove);
    file.close();
    file = null;
  }
}
