package cogroup;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;

/** Reads delimited text with RFC 4180 quotes and any line ends. String.split would cut quoted cells apart. */
final class DelimitedParser {
  /** Where NULLs are marked, this is one unless it is in quotes. */
  static final String NULL_MARK = "\\N";

  private static final int END = -1;
  private static final int NO_DELIMITER = -2;
  private static final int LONGEST_RECORD = 16 << 20;
  private static final int MOST_COLUMNS = 16_384;

  private final Reader text;
  private final String place;
  private final int delimiter;
  private final boolean hasQuotes;
  private final boolean isSpaced;
  private final boolean marksNulls;

  private final char[] buffer = new char[1 << 16];
  private final StringBuilder cell = new StringBuilder();
  private int at;
  private int filled;
  private long line = 1;
  private long recordLine = 1;
  private int recordLength;
  private boolean sawQuotes;
  private long blankRows;

  /** A message gives its line's number after {@code place}. */
  DelimitedParser(Reader text, String place, Settings input) {
    this.text = text;
    this.place = place;
    delimiter = input.text("delimiter").isEmpty() ? NO_DELIMITER : input.text("delimiter").charAt(0);
    hasQuotes = input.flag("quotes");
    isSpaced = input.flag("spaceAfterDelimiter");
    marksNulls = input.flag("markedNulls");
  }

  static boolean isBlank(String cell) {
    return cell != null && cell.chars().allMatch(character -> character == ' ' || character == '\t');
  }

  /** The cells of the next record that is not blank, or null at the end. */
  List<String> next() throws IOException {
    while (peek() != END) {
      List<String> cells = record();
      if (sawQuotes || !cells.stream().allMatch(DelimitedParser::isBlank)) return cells;
      blankRows++;
    }
    return null;
  }

  /** Passes over lines, whatever quotes they hold. */
  void skipLines(int count) throws IOException {
    while (line <= count && peek() != END) {
      while (!isLineEnd(peek())) at++;
      endLine();
    }
  }

  /** Whether the text starts with Excel's line that names the separator. */
  boolean startsWithSepLine() throws IOException {
    if (marksNulls || peek() == END) return false;
    return new String(buffer, 0, filled).matches("(?is)\"?sep=([\\t -~])\"?\\1*+([\\r\\n].*)?");
  }

  long recordLine() {
    return recordLine;
  }

  long blankRows() {
    return blankRows;
  }

  BadData fault(String what) {
    return new BadData(place + recordLine + ": " + what);
  }

  private List<String> record() throws IOException {
    List<String> cells = new ArrayList<>();
    recordLine = line;
    recordLength = 0;
    sawQuotes = false;
    while (true) {
      cell.setLength(0);
      cells.add(hasQuotes && peek() == '"' ? quotedCell() : bareCell());
      if (peek() != delimiter) break;
      if (cells.size() == MOST_COLUMNS) throw fault("this row passes the limit of 16,384 columns.");
      take();
      if (isSpaced && peek() == ' ') take();
    }
    endLine();
    return cells;
  }

  private String bareCell() throws IOException {
    while (!endsCell(peek())) cell.append(take());
    return marksNulls && NULL_MARK.contentEquals(cell) ? null : cell.toString();
  }

  private String quotedCell() throws IOException {
    sawQuotes = true;
    take();
    while (true) {
      if (peek() == END) throw fault("a quote opens in this record and never closes.");
      char character = take();
      if (character == '"') {
        if (endsCell(peek())) return cell.toString();
        if (take() != '"') throw fault("a quoted cell of this record has text after its closing quote.");
      }
      if (character == '\n' || (character == '\r' && peek() != '\n')) line++;
      cell.append(character);
    }
  }

  private boolean endsCell(int character) {
    return character == delimiter || isLineEnd(character);
  }

  private static boolean isLineEnd(int character) {
    return character == '\n' || character == '\r' || character == END;
  }

  private void endLine() throws IOException {
    if (peek() == '\r') at++;
    if (peek() == '\n') at++;
    line++;
  }

  private char take() throws BadData {
    if (++recordLength > LONGEST_RECORD) {
      throw fault("this record passes the limit of 16 MiB. Look for a quote that never closes.");
    }
    return buffer[at++];
  }

  private int peek() throws IOException {
    if (at == filled) {
      at = 0;
      try {
        filled = Math.max(0, text.read(buffer));
      } catch (CharacterCodingException badBytes) {
        throw fault("from here or a little further on, the bytes are not text in the file's encoding.");
      } catch (IOException error) {
        throw new IOException(place + recordLine + ": cannot read on from here: " + error.getMessage(), error);
      }
    }
    return at == filled ? END : buffer[at];
  }
}
