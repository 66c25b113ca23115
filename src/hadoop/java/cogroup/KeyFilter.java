package cogroup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;

/** A Bloom filter. It sets the same bits as Cogroup's own engine, so the same records get through. */
final class KeyFilter {
  /** These two give 1% false positives. */
  private static final double BITS_PER_KEY = 9.6;
  private static final int MOST_HASHES = 7;
  private static final int MOST_BITS = 1 << 30;

  final int bits;
  private final int hashes;
  private final byte[] bytes;

  private KeyFilter(int bits, int hashes) {
    this.bits = bits;
    this.hashes = hashes;
    bytes = new byte[(bits + 7) / 8];
  }

  /** If `chosenBits` is 0, the size follows from the records. */
  static KeyFilter suiting(long records, int chosenBits) {
    long keys = Math.max(1, records);
    int bits = chosenBits > 0 ? chosenBits : (int) Math.min(MOST_BITS, 8 * Math.ceil(BITS_PER_KEY * keys / 8));
    return new KeyFilter(bits, (int) Math.max(1, Math.min(MOST_HASHES, Math.round(Math.log(2) * bits / keys))));
  }

  void add(Text key) {
    int hash = key.hashCode();
    for (int n = 0; n < hashes; n++) {
      int bit = bitOf(hash, n);
      bytes[bit / 8] |= (byte) (1 << bit % 8);
    }
  }

  boolean mayHold(Text key) {
    int hash = key.hashCode();
    for (int n = 0; n < hashes; n++) {
      int bit = bitOf(hash, n);
      if ((bytes[bit / 8] & 1 << bit % 8) == 0) return false;
    }
    return true;
  }

  /** MurmurHash3's finalizer, of the hash plus a multiple of the golden ratio. */
  private int bitOf(int hash, int n) {
    int mixed = hash + n * 0x9e3779b9;
    mixed = (mixed ^ mixed >>> 16) * 0x85ebca6b;
    mixed = (mixed ^ mixed >>> 13) * 0xc2b2ae35;
    return Integer.remainderUnsigned(mixed ^ mixed >>> 16, bits);
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(bits);
    out.writeInt(hashes);
    out.write(bytes);
  }

  static KeyFilter read(DataInput in) throws IOException {
    KeyFilter filter = new KeyFilter(in.readInt(), in.readInt());
    in.readFully(filter.bytes);
    return filter;
  }
}
