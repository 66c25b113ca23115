package cogroup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskType;

/** The input that each mapper of a map-side join holds, by key. It is parsed once, before the job is submitted. */
public final class HeldTable {
  /** About what a record takes in the table besides its cells and its key's text. */
  private static final int RECORD_OVERHEAD = 200;
  /** Semi and anti joins only ask whether there is a record. */
  private static final Row NO_CELLS = new Row(new String[0]);

  static final class Group {
    final List<Row> rows = new ArrayList<>(1);
    /** Its first record's number, which is the same in every mapper. */
    int first;
  }

  static final class HeldTooLarge extends IOException {
    private static final long serialVersionUID = 1L;

    HeldTooLarge(Side side, long room) {
      super("The " + side.word() + " input needs more than the " + (room >> 20) + " MiB that a mapper can hold.");
    }
  }

  private final Map<String, Group> groups = new LinkedHashMap<>();

  private HeldTable() {}

  /** How many bytes a mapper can hold: half of its heap. The local runner's mappers have this process's heap. */
  public static long room(Configuration conf) {
    if (conf.get("mapreduce.framework.name", "local").equals("local")) return Runtime.getRuntime().maxMemory() / 2;
    return ((long) JobConf.parseMaximumHeapSizeMB(new JobConf(conf).getTaskJavaOpts(TaskType.MAP)) << 20) / 2;
  }

  /** Writes each record that has a key, after that key. An empty key ends the list. */
  static void write(Driver driver, Job job, Side side, DataOutput out) throws IOException {
    KeyRules keyRules = new KeyRules(driver.settings, side);
    boolean needsCells = JoinType.of(driver.settings).makesPairs();
    long room = room(driver.conf);
    long bytes = 0;
    for (SideSplit split : JoinInputFormat.splitsOf(job, side, 0)) {
      try (RowReader reader = new RowReader()) {
        reader.open(split, job.getConfiguration(), count -> count.in(driver.counters, side));
        while (reader.nextKeyValue()) {
          String key = keyRules.keyOf(reader.getCurrentValue());
          Counts.RECORDS.in(driver.counters, side).increment(1);
          if (key.isEmpty()) {
            Counts.KEYLESS.in(driver.counters, side).increment(1);
            continue;
          }
          Row row = needsCells ? reader.getCurrentValue() : NO_CELLS;
          bytes += RECORD_OVERHEAD + 2L * key.length() + row.bytesInMemory();
          if (bytes > room) throw new HeldTooLarge(side, room);
          Text.writeString(out, key);
          row.write(out);
        }
      }
    }
    Text.writeString(out, KeyPart.NO_KEY);
  }

  static HeldTable read(DataInput in) throws IOException {
    HeldTable table = new HeldTable();
    for (String key; !(key = Text.readString(in)).isEmpty(); ) {
      Row row = new Row();
      row.readFields(in);
      table.groups.computeIfAbsent(key, absent -> new Group()).rows.add(row);
    }
    int records = 0;
    for (Group group : table.groups.values()) {
      group.first = records;
      records += group.rows.size();
    }
    return table;
  }

  /** Null if no record has this key. */
  Group find(String key) {
    return groups.get(key);
  }
}
