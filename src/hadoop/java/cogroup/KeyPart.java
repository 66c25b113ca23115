package cogroup;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns the cells of one column into one part of a key. */
final class KeyPart {
  static final String NO_KEY = "";

  /** Unicode's White_Space. */
  private static final String PADDING =
      " \t\n\13\f\r\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
          + "\u2028\u2029\u202f\u205f\u3000";
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\u00ad\\u061c\\u200b\\u200e\\u200f\\u202a-\\u202e\\u2060-\\u2064\\u2066-\\u2069\\ufeff]");
  private static final Pattern DECIMAL = Pattern.compile("[-+]?(?=\\.?\\d)\\d*+(\\.\\d*+)?([eE][-+]?0?\\d\\d?)?");
  private static final String CASED = "[\\p{IsUppercase}\\p{IsLowercase}\\p{IsTitlecase}]";
  private static final String IGNORED = "[\\p{Mn}\\p{Me}\\p{Cf}\\p{Lm}\\p{Sk}'.:\u00b7\u0387\u2018\u2019]*+";
  /** Unicode's rule for a Greek sigma that ends a word. Java's toLowerCase has another. */
  private static final Pattern FINAL_SIGMA =
      Pattern.compile("(" + CASED + IGNORED + ")\u03a3(?!" + IGNORED + CASED + ")");

  private final int column;
  private final List<String> rules;
  private final DateColumn dates;
  private final Set<String> missing = new HashSet<>();
  /** Spellings that the user has paired, each with the one that stands for it. */
  private final Map<String, String> aliases = new HashMap<>();

  /** Parts count from 1. */
  KeyPart(Settings settings, Side side, int part) {
    Settings input = settings.of(side);
    column = input.number("key." + part) - 1;
    rules = Arrays.asList(settings.text("match." + part).split(" "));
    dates =
        new DateColumn(
            input.text("dayOrder." + part), input.flag("dayOrderIsFixed"), input.flag("dayOrderIsFromSample"));
    missing.add(NO_KEY);
    for (String text : settings.list("null")) missing.add(compared(textOf(text)));
    List<String> names = settings.list("aliasOf." + part);
    List<String> spellings = settings.list("alias." + part);
    for (int n = 0; n < names.size(); n++) aliases.put(spellings.get(n), names.get(n));
  }

  String of(Row row) throws BadData {
    String text = textOf(row.cell(column));
    String key = compared(text);
    // No other key can be the mark of a NULL.
    if (missing.contains(key)) return rules.contains("nulls") ? DelimitedParser.NULL_MARK : NO_KEY;
    if (rules.contains("time") || rules.contains("date")) dates.checkOrder(text);
    if (rules.contains("loose")) key = Loose.compared(key);
    return aliases.getOrDefault(key, key);
  }

  private String textOf(String cell) {
    return rules.contains("loose") ? tidied(Loose.plainForm(tidied(cell))) : tidied(cell);
  }

  /** Text that looks the same compares the same. */
  private String tidied(String cell) {
    if (cell == null) return NO_KEY;
    String text = cell;
    if (!rules.contains("exact")) {
      text = Normalizer.normalize(trimmed(INVISIBLE.matcher(cell).replaceAll("")), Normalizer.Form.NFC);
    }
    return text.equals(DelimitedParser.NULL_MARK) ? NO_KEY : text;
  }

  private String compared(String tidied) {
    String text = rules.contains("number") ? plainNumber(tidied) : tidied;
    if (rules.contains("time")) text = dates.instant(text);
    else if (rules.contains("date")) text = dates.day(text);
    return rules.contains("case") || rules.contains("loose") ? caseless(text) : text;
  }

  private static String trimmed(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && PADDING.indexOf(text.charAt(start)) >= 0) start++;
    while (end > start && PADDING.indexOf(text.charAt(end - 1)) >= 0) end--;
    return text.substring(start, end);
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
