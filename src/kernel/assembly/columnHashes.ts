// Key suggestions compare columns by the hashes of their values.
import { Bytes } from './bytes';
import { readersOf } from './keys';
import { quickHash } from './quickHash';
import { CellIndex, VALUE, valueAt, widthOf } from './records';

/** A double holds this many bits. */
const BITS: u64 = 53;

/** For each part in turn, and each of at least one record: a hash between 0 and 1, or 0 where it has no key. */
export function hashColumns(values: Bytes, parts: Bytes): Bytes {
  const key = new Bytes(256);
  const readers = readersOf(parts, key);
  const cells = new CellIndex(widthOf(valueAt(values.start).frame));
  for (let n = 0; n < readers.length; n++) cells.track(readers[n].part.column);

  const columnBytes = 8 * (values.length / VALUE);
  const hashes = new Bytes(columnBytes * readers.length);
  let out = hashes.extend(columnBytes * readers.length);
  for (let value = values.start; value < values.end; value += VALUE, out += 8) {
    cells.read(valueAt(value).frame);
    for (let n = 0; n < readers.length; n++) {
      const end = readers[n].write(key.start, cells.cell(readers[n].part.column));
      const bits = end === 0 ? 0 : quickHash(key.start, end - key.start) & ((u64(1) << BITS) - 1);
      store<f64>(out + n * columnBytes, f64(i64(bits)) / f64(u64(1) << BITS));
    }
  }
  return hashes;
}
