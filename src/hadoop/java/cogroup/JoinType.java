package cogroup;

import java.util.Locale;

/** The six joins differ only in what is written for each kind of key group. */
enum JoinType {
  INNER(Matched.PAIRS, false, false),
  LEFT(Matched.PAIRS, true, false),
  RIGHT(Matched.PAIRS, false, true),
  FULL(Matched.PAIRS, true, true),
  SEMI(Matched.LEFT_ONCE, false, false),
  ANTI(Matched.NOTHING, true, false);

  /** What is written for a key that both sides have. */
  enum Matched {
    PAIRS,
    LEFT_ONCE,
    NOTHING
  }

  final Matched matched;
  private final boolean keepsLeft;
  private final boolean keepsRight;

  JoinType(Matched matched, boolean keepsLeft, boolean keepsRight) {
    this.matched = matched;
    this.keepsLeft = keepsLeft;
    this.keepsRight = keepsRight;
  }

  static JoinType of(Settings settings) {
    return valueOf(settings.text("type").trim().toUpperCase(Locale.ROOT));
  }

  boolean makesPairs() {
    return matched == Matched.PAIRS;
  }

  boolean keepsUnmatched(Side side) {
    return side == Side.LEFT ? keepsLeft : keepsRight;
  }
}
