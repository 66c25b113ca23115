package cogroup;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Turns a record into the key that is compared. The cells themselves are never changed. */
final class KeyRules {
  private static final String NO_KEY = "";
  private static final String PADDING = " \t\u00a0";
  private static final Pattern DECIMAL = Pattern.compile("[-+]?(?=\\.?\\d)\\d*+(\\.\\d*+)?([eE][-+]?0?\\d\\d?)?");
  private static final String CASED = "[\\p{IsUppercase}\\p{IsLowercase}\\p{IsTitlecase}]";
  private static final String IGNORED = "[\\p{Mn}\\p{Me}\\p{Cf}\\p{Lm}\\p{Sk}'.:\u00b7\u0387\u2018\u2019]*+";
  /** Unicode's rule for a Greek sigma that ends a word. Java's toLowerCase has another. */
  private static final Pattern FINAL_SIGMA =
      Pattern.compile("(" + CASED + IGNORED + ")\u03a3(?!" + IGNORED + CASED + ")");

  private final int[] columns;
  private final List<DateColumn> dates = new ArrayList<>();
  private final Set<String> rules;
  private final Set<String> missing = new HashSet<>();

  KeyRules(Settings settings, Side side) {
    Settings input = settings.of(side);
    columns = input.list("key").stream().mapToInt(position -> Integer.parseInt(position.trim()) - 1).toArray();
    for (int part = 1; part <= columns.length; part++) {
      dates.add(new DateColumn(input.text("dayOrder." + part), input.flag("dayOrderIsFromSample")));
    }
    rules = new HashSet<>(settings.list("match"));
    missing.add(NO_KEY);
    missing.add(DelimitedParser.NULL_MARK);
    for (String text : settings.list("null")) missing.add(tidied(text));
  }

  /** Empty if any part is missing. Parts are joined by U+0000, so that (3, 45) is not (34, 5). */
  String keyOf(Row row) throws BadData {
    StringJoiner key = new StringJoiner("\0");
    for (int part = 0; part < columns.length; part++) {
      String cell = row.cell(columns[part]);
      String text = cell == null ? NO_KEY : tidied(cell);
      if (missing.contains(text)) return NO_KEY;
      if (rules.contains("number")) text = plainNumber(text);
      if (rules.contains("date")) text = dates.get(part).day(text);
      if (rules.contains("case")) text = caseless(text);
      // U+0001 escapes the separator and itself, in a way that keeps the sort order.
      key.add(columns.length == 1 ? text : text.replace("\1", "\1\2").replace("\0", "\1\1"));
    }
    return key.toString();
  }

  /** Text that looks the same compares the same. */
  private String tidied(String text) {
    if (rules.contains("exact")) return text;
    int start = 0;
    int end = text.length();
    while (start < end && PADDING.indexOf(text.charAt(start)) >= 0) start++;
    while (end > start && PADDING.indexOf(text.charAt(end - 1)) >= 0) end--;
    return Normalizer.normalize(text.substring(start, end), Normalizer.Form.NFC);
  }

  private static String plainNumber(String text) {
    return DECIMAL.matcher(text).matches() ? new BigDecimal(text).stripTrailingZeros().toPlainString() : text;
  }

  /** Going through capitals makes the German sharp s equal SS. */
  private static String caseless(String text) {
    String upper = text.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT);
    String withSigmas = FINAL_SIGMA.matcher(upper).replaceAll("$1\u03c2").replace('\u03a3', '\u03c3');
    return Normalizer.normalize(withSigmas.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
  }
}
