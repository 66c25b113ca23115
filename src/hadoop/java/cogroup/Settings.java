package cogroup;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;

/** The contents of join.properties, which travel to every task in the job's configuration. */
public final class Settings {
  private static final String NAME = "cogroup.settings";

  private final Properties properties;
  private final String prefix;

  private Settings(Properties properties, String prefix) {
    this.properties = properties;
    this.prefix = prefix;
  }

  public static Settings read(Reader text) throws IOException {
    Properties properties = new Properties();
    properties.load(text);
    return new Settings(properties, "");
  }

  static Settings from(Configuration conf) throws IOException {
    return read(new StringReader(conf.get(NAME)));
  }

  /** As one escaped text, since a configuration holds no control characters and expands ${...}. */
  void putIn(Configuration conf) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    properties.store(text, null);
    conf.set(NAME, text.toString("ISO-8859-1").replace("$", "\\u0024"));
  }

  /** The settings of one input. */
  Settings of(Side side) {
    return new Settings(properties, side.word() + ".");
  }

  String text(String name) {
    return properties.getProperty(prefix + name, "");
  }

  int number(String name) {
    return text(name).isEmpty() ? 0 : Integer.parseInt(text(name).trim());
  }

  boolean flag(String name) {
    return Boolean.parseBoolean(text(name).trim());
  }

  Side side(String name) {
    return Side.valueOf(text(name).trim().toUpperCase(Locale.ROOT));
  }

  /** The values of name.1, name.2 and so on. */
  List<String> list(String name) {
    List<String> values = new ArrayList<>();
    while (properties.containsKey(prefix + name + "." + (values.size() + 1))) {
      values.add(text(name + "." + (values.size() + 1)));
    }
    return values;
  }
}
