package cogroup;

import java.util.Locale;

/** The tag that says which input a record came from. */
enum Side {
  LEFT,
  RIGHT;

  Side opposite() {
    return this == LEFT ? RIGHT : LEFT;
  }

  /** As the settings spell it. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
