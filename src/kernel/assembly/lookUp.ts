// Finds many keys in a hash table at once.
import { Bucket } from './buckets';
import { touchAcross, touchAll } from './bytes';
import { ALONE, isKeyless, KEYLESS } from './keys';
import { find, Group, GROUP_OF_ONE, groupOf, hashOfKey, hasKey, Table, TOGETHER } from './table';
import { after } from './texts';

const KEYS = memory.data(4 * i32(TOGETHER));
const HASHES = memory.data(4 * i32(TOGETHER));
const SPARE_GROUPS = memory.data(i32(GROUP_OF_ONE * TOGETHER));

/** The empty groups that a record with no partner finds. */
const NO_PARTNER = changetype<Group>(memory.data<i32>([ALONE, 0]));
const NO_KEY = changetype<Group>(memory.data<i32>([KEYLESS, 0]));

/**
 * Fills a list of up to `TOGETHER` with the groups of the keys from this one on, which are good until the next call.
 * On the way it holds their buckets, and then the heads that are likely theirs. Returns the next key.
 */
export function lookUp(table: Table, key: usize, list: usize, end: usize): usize {
  const length = end - list;
  const buckets = table.buckets;
  for (let n: usize = 0; n < length; n += 4, key = after(key)) {
    const hash = hashOfKey(key);
    store<usize>(KEYS + n, key);
    store<u32>(HASHES + n, hash);
    store<Bucket>(list + n, buckets.of(hash));
  }
  touchAll(list, end);
  for (let n: usize = 0; n < length; n += 4) {
    const bucket = load<Bucket>(list + n);
    store<usize>(list + n, bucket.entryIn(bucket.slotsWith(load<u32>(HASHES + n))));
  }
  touchAcross(list, end, table.reach);
  for (let n: usize = 0, spare = SPARE_GROUPS; n < length; n += 4, spare += GROUP_OF_ONE) {
    const own = load<usize>(KEYS + n);
    const likely = load<usize>(list + n);
    if (likely !== 0 && hasKey(likely, own)) store<Group>(list + n, groupOf(likely, spare));
    else store<Group>(list + n, search(table, own, load<u32>(HASHES + n), spare));
  }
  return key;
}

function search(table: Table, key: usize, hash: u32, spare: usize): Group {
  if (isKeyless(key)) return NO_KEY;
  const head = find(table, key, hash);
  return head === 0 ? NO_PARTNER : groupOf(head, spare);
}
