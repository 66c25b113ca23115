package cogroup;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates of one key column, so that they can be compared by day. */
final class DateColumn {
  private static final int LONGEST_DATE = 48;
  /** Two-digit years below this are in the 2000s, as in POSIX. */
  private static final int CENTURY_PIVOT = 69;

  private static final Pattern TIME =
      pattern("(T|,? +)\\d\\d?:\\d\\d(:\\d\\d([.,]\\d+)?)? ?([ap]m)? ?(Z|UTC|[-+]\\d\\d(:?\\d\\d)?)?\\z");
  private static final Pattern[] ONE_WAY = {
    pattern("(?<year>\\d{4})([-/.])(?<month>\\d\\d?)\\2(?<day>\\d\\d?)"),
    pattern("(?<year>(19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)"),
    pattern("(?<year>\\d{4})\u5e74(?<month>\\d\\d?)\u6708(?<day>\\d\\d?)\u65e5"),
    pattern("(?<day>\\d\\d?)[- ](?<month>[a-z]{3,9})\\.?,?[- ](?<year>\\d{4}|\\d\\d)"),
    pattern("(?<month>[a-z]{3,9})\\.? (?<day>\\d\\d?),? (?<year>\\d{4})"),
  };
  private static final Pattern[] TWO_WAY = {
    pattern("(?<first>\\d\\d?)([-/.])(?<second>\\d\\d?)\\2(?<year>\\d{4})"),
    pattern("(?<first>\\d\\d?)/(?<second>\\d\\d?)/(?<year>\\d\\d)"),
  };

  /** "dmy", "mdy", or empty when nothing has shown it. */
  private final String order;
  /** No mapper sees the whole column, so each must stop at a date that belies the sample. */
  private final boolean isFromSample;

  DateColumn(String order, boolean isFromSample) {
    this.order = order;
    this.isFromSample = isFromSample;
  }

  /** A date as YYYY-MM-DD, and any other text as it is. */
  String day(String text) throws BadData {
    if (text.length() > LONGEST_DATE) return text;
    String date = TIME.matcher(text).replaceFirst("");
    for (Pattern spelling : ONE_WAY) {
      Matcher parts = spelling.matcher(date);
      if (!parts.matches()) continue;
      String day = isoDay(parts.group("year"), parts.group("month"), parts.group("day"));
      return day == null ? text : day;
    }
    for (Pattern spelling : TWO_WAY) {
      Matcher parts = spelling.matcher(date);
      if (!parts.matches()) continue;
      String dayFirst = isoDay(parts.group("year"), parts.group("second"), parts.group("first"));
      String monthFirst = isoDay(parts.group("year"), parts.group("first"), parts.group("second"));
      return choose(text, dayFirst, monthFirst);
    }
    return text;
  }

  private String choose(String text, String dayFirst, String monthFirst) throws BadData {
    if (dayFirst == null && monthFirst == null) return text;
    if (dayFirst == null || monthFirst == null) {
      if (isFromSample && order.equals(dayFirst == null ? "dmy" : "mdy")) {
        throw new BadData("The date " + BadData.quoted(text) + " does not fit its column's order, " + order + ".");
      }
      return dayFirst == null ? monthFirst : dayFirst;
    }
    if (order.isEmpty() && !dayFirst.equals(monthFirst)) {
      throw new BadData(BadData.quoted(text) + " could be either of two dates. Match by date:dmy or date:mdy.");
    }
    return order.equals("mdy") ? monthFirst : dayFirst;
  }

  /** Null if there is no such day. */
  private static String isoDay(String yearText, String monthText, String dayText) {
    int year = Integer.parseInt(yearText);
    if (yearText.length() == 2) year += year < CENTURY_PIVOT ? 2000 : 1900;
    try {
      return LocalDate.of(year, month(monthText), Integer.parseInt(dayText)).toString();
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) return Integer.parseInt(text);
    for (Month month : Month.values()) {
      if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) return month.getValue();
    }
    return 0;
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
