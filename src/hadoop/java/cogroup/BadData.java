package cogroup;

import java.io.IOException;

/** A fault in the data, which running the task again would not cure. */
final class BadData extends IOException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_QUOTE = 60;

  BadData(String message) {
    super(message);
  }

  /** The user's text, fit for one line of a message. */
  static String quoted(String text) {
    String start = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + start.replaceAll("\\p{Cntrl}", " ") + '"';
  }
}
