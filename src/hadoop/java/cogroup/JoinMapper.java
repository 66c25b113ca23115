package cogroup;

import java.io.IOException;

/** Emits each record under its key, tagged with the input that it came from. */
class JoinMapper extends KeyingMapper<TaggedKey, Row> {
  final TaggedKey taggedKey = new TaggedKey();

  @Override
  final void map(String key, Row row, long line, Context context) throws IOException, InterruptedException {
    taggedKey.set(key, split.side(), split.number(), line);
    send(row, context);
  }

  void send(Row row, Context context) throws IOException, InterruptedException {
    context.write(taggedKey, row);
  }
}
