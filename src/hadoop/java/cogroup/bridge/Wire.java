package cogroup.bridge;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.apache.hadoop.fs.Path;

/** A request or a reply is one line of base64 fields. Replies are marked, since Hadoop's scripts may print too. */
final class Wire {
  private static final PrintStream REPLIES = System.out;

  private final String[] fields;

  Wire(String line) {
    fields = line.split(" ", -1);
  }

  static void takeStandardOutput() {
    System.setOut(System.err);
  }

  static void send(String kind, Object... values) {
    StringBuilder line = new StringBuilder("\ncogroup ").append(kind);
    for (Object value : values) {
      byte[] bytes = value instanceof byte[] ? (byte[]) value : String.valueOf(value).getBytes(StandardCharsets.UTF_8);
      line.append(' ').append(Base64.getEncoder().encodeToString(bytes));
    }
    byte[] reply = line.append('\n').toString().getBytes(StandardCharsets.US_ASCII);
    REPLIES.write(reply, 0, reply.length);
    REPLIES.flush();
  }

  byte[] bytes(int field) {
    return Base64.getDecoder().decode(fields[field]);
  }

  String text(int field) {
    return new String(bytes(field), StandardCharsets.UTF_8);
  }

  long number(int field) {
    return Long.parseLong(text(field));
  }

  Path path(int field) {
    return new Path(text(field));
  }
}
