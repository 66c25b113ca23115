// Finds many keys in a hash table at once.
import { Bucket } from './buckets';
import { touchAcross, touchAll } from './bytes';
import { ALONE, isKeyless, KEYLESS } from './keys';
import { find, hashOfKey, hasKey, Table, TOGETHER } from './table';
import { after } from './texts';

const KEYS = memory.data(4 * i32(TOGETHER));
const HASHES = memory.data(4 * i32(TOGETHER));

/** The heads that a record with no partner finds: a group, a count and a list. */
const NO_PARTNER = memory.data<i32>([ALONE, 0, 0]);
const NO_KEY = memory.data<i32>([KEYLESS, 0, 0]);

/** Fills a list of up to `TOGETHER` with the heads of the keys from this one on. Returns the next key. */
export function lookUp(table: Table, key: usize, heads: usize, end: usize): usize {
  const length = end - heads;
  const buckets = table.buckets;
  for (let n: usize = 0; n < length; n += 4, key = after(key)) {
    const hash = hashOfKey(key);
    store<usize>(KEYS + n, key);
    store<u32>(HASHES + n, hash);
    store<Bucket>(heads + n, buckets.of(hash));
  }
  touchAll(heads, end);
  for (let n: usize = 0; n < length; n += 4) {
    const bucket = load<Bucket>(heads + n);
    store<usize>(heads + n, bucket.entryIn(bucket.slotsWith(load<u32>(HASHES + n))));
  }
  touchAcross(heads, end, table.reach);
  for (let n: usize = 0; n < length; n += 4) {
    const own = load<usize>(KEYS + n);
    const likely = load<usize>(heads + n);
    if (likely === 0 || !hasKey(likely, own)) store<usize>(heads + n, headFor(table, own, load<u32>(HASHES + n)));
  }
  return key;
}

function headFor(table: Table, key: usize, hash: u32): usize {
  if (isKeyless(key)) return NO_KEY;
  const head = find(table, key, hash);
  return head === 0 ? NO_PARTNER : head;
}
