package cogroup;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;

/** A reduce-side join in which a hot key's larger side is dealt over reducers, and its other side copied to each. */
final class SaltedJoin {
  /** A key is hot if it has more than one such part of a reducer's fair share, and a few records to deal. */
  private static final int PARTS_OF_A_SHARE = 8;
  private static final int LEAST_DEALT = 3;

  private SaltedJoin() {}

  static void run(Driver driver) throws Exception {
    Map<Text, GroupSize> hot = findHotKeys(driver);
    Counts.HOT_KEYS.in(driver.counters).increment(hot.size());
    Counts.MANY_TO_MANY_KEYS.in(driver.counters)
        .increment(hot.values().stream().filter(GroupSize::isManyToMany).count());

    Job job = ReduceSideJoin.job(driver, SaltMapper.class);
    try (DataOutputStream out = CacheFile.create(driver, job)) {
      out.writeInt(hot.size());
      for (Map.Entry<Text, GroupSize> entry : hot.entrySet()) {
        entry.getKey().write(out);
        entry.getValue().write(out);
      }
    }
    driver.runJoin(job);
  }

  private static Map<Text, GroupSize> findHotKeys(Driver driver) throws Exception {
    int parts = PARTS_OF_A_SHARE * driver.settings.number("reducers");
    KeyCensus census = KeyCensus.take(driver, parts, Side.values());
    long records = census.records(Side.LEFT) + census.records(Side.RIGHT);
    Map<Text, GroupSize> hot = new HashMap<>();
    census.forEach((key, size) -> {
      if (size.total() * parts > records && Math.max(size.left, size.right) >= LEAST_DEALT) {
        hot.put(new Text(key), size.copy());
      }
    });
    return hot;
  }

  /** How one mapper shares out one key. */
  private static final class Salting {
    final int salts;
    /** Null for the records with no key, which are all dealt. */
    final Side copied;
    /** Each mapper deals to salt 0 first. So that reducer, which has the originals, knows if they have partners. */
    int next;

    Salting(int salts, Side copied) {
      this.salts = salts;
      this.copied = copied;
    }
  }

  static final class SaltMapper extends JoinMapper {
    private final Map<Text, Salting> saltings = new HashMap<>();

    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      super.setup(context);
      // With more, one reducer would get two salts of a key, and take them for one group.
      int salts = Math.max(1, Math.min(settings.number("salt"), context.getNumReduceTasks()));
      saltings.put(new Text(KeyPart.NO_KEY), new Salting(salts, null));
      try (DataInputStream in = CacheFile.open(context)) {
        for (int keys = in.readInt(); keys > 0; keys--) {
          Text key = new Text();
          GroupSize size = new GroupSize();
          key.readFields(in);
          size.readFields(in);
          Side dealt = size.left >= size.right ? Side.LEFT : Side.RIGHT;
          saltings.put(key, new Salting((int) Math.min(salts, size.of(dealt)), dealt.opposite()));
        }
      }
    }

    @Override
    void send(Row row, Context context) throws IOException, InterruptedException {
      Salting salting = saltings.get(taggedKey.key());
      if (salting == null) {
        super.send(row, context);
      } else if (salting.copied == split.side()) {
        for (int salt = 0; salt < salting.salts; salt++) send(row, salt, salting, context);
        Counts.COPIES.in(context).increment(salting.salts - 1);
      } else {
        send(row, salting.next, salting, context);
        salting.next = (salting.next + 1) % salting.salts;
      }
    }

    private void send(Row row, int salt, Salting salting, Context context) throws IOException, InterruptedException {
      taggedKey.salt(salt, salting.copied);
      super.send(row, context);
    }
  }
}
