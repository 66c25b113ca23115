package cogroup;

import java.text.Normalizer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rule that ignores accents, full-width forms, punctuation and spaces. */
final class Loose {
  /** How a CSV file tells Excel to keep leading zeros. */
  private static final Pattern EXCEL_TEXT = Pattern.compile("\\A=\"([^\"]*)\"\\z");
  private static final Pattern OTHER_WIDTHS = Pattern.compile("[\\uff01-\\uffee]+");

  /** In other scripts a mark makes another letter. */
  private static final Pattern ACCENTED = Pattern.compile("([\\p{IsLatin}\\p{IsGreek}])[\\u0300-\\u036f]+");
  private static final String WITH_BARE_FORM = "\u00f8\u0142\u0111\u0127\u00e6\u0153\u0451\u03c2";
  private static final String[] BARE = {"o", "l", "d", "h", "ae", "oe", "\u0435", "\u03c3"};
  private static final Pattern DASH = Pattern.compile("[\\p{Pd}\\u2212]");

  /** Keys in which every character counts: 1e-5, the ledger's 5-, the fraction 1/2, the grade A- and C#. */
  private static final Pattern TERSE = Pattern.compile("[-+]?[\\d.]+e-\\d\\d?|[\\d.]+-|\\d/\\d\\d?|[a-z]{1,2}[-#]");
  private static final Pattern DATE =
      Pattern.compile("^(?:\\d{4}[-/]\\d\\d?[-/]\\d\\d?|\\d\\d?[-/]\\d\\d?[-/]\\d{4}|\\d\\d?/\\d\\d?/\\d\\d)(?!\\d)");
  private static final Pattern LONE_DIGIT = Pattern.compile("(?<!\\d)\\d(?!\\d)");
  /** Any comma between digits but one that sets off thousands, or India's lakhs. */
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("(?<=\\d),(?=\\d)(?!(?:\\d\\d,){0,8}\\d{3}(?!\\d))|(?<=^-?0),(?=\\d)");

  private static final String SIGN = "(?<![^ (\\p{Sc}+<=>~])-(?=\\p{Sc}?\\.?\\d)";
  private static final String POINT = "(?<![^ (\\p{Sc}+<=>~\\d-])\\.(?=\\d)";
  private static final String PUNCTUATION = "[\\p{P}\\p{IsWhite_Space}`\\u00b4\\u02bb\\u02bc]";
  private static final Pattern DROPPED_UNLESS_CAUGHT = Pattern.compile("(" + SIGN + "|" + POINT + "|%)|" + PUNCTUATION);

  private Loose() {}

  /** The text that a cell stands for. The rules for numbers and dates read this. */
  static String plainForm(String cell) {
    String narrow = replaced(cell, OTHER_WIDTHS, run -> Normalizer.normalize(run, Normalizer.Form.NFKC));
    return EXCEL_TEXT.matcher(narrow).replaceFirst("$1");
  }

  /** Takes text whose case is folded, and never leaves it empty. */
  static String compared(String caseless) {
    String text = DASH.matcher(withoutAccents(caseless)).replaceAll("-");
    if (TERSE.matcher(text).matches()) return text;
    // Or 1/11/2024 would be 11/1/2024.
    String padded = replaced(text, DATE, date -> LONE_DIGIT.matcher(date).replaceAll("0$0"));
    String bare = DROPPED_UNLESS_CAUGHT.matcher(DECIMAL_COMMA.matcher(padded).replaceAll(".")).replaceAll("$1");
    return bare.isEmpty() ? text : bare;
  }

  private static String withoutAccents(String caseless) {
    String stripped = ACCENTED.matcher(Normalizer.normalize(caseless, Normalizer.Form.NFD)).replaceAll("$1");
    String text = Normalizer.normalize(stripped, Normalizer.Form.NFC);
    for (int n = 0; n < BARE.length; n++) text = text.replace(WITH_BARE_FORM.substring(n, n + 1), BARE[n]);
    return text;
  }

  private static String replaced(String text, Pattern pattern, UnaryOperator<String> change) {
    StringBuffer result = new StringBuffer();
    Matcher found = pattern.matcher(text);
    while (found.find()) found.appendReplacement(result, Matcher.quoteReplacement(change.apply(found.group())));
    return found.appendTail(result).toString();
  }
}
