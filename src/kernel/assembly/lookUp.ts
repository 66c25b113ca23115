// Finds many keys in a hash table at once.
import { scratch } from './arena';
import { STEP } from './bytes';
import { ALONE, isKeyless, KEYLESS } from './keys';
import { fetchWanted, TOGETHER, wantRestOf, wantTwoLinesFrom } from './prefetch';
import { find, Group, GROUP_OF_ONE, groupOf, hashOfKey, hasKey, nextEntry, Table } from './table';
import { after } from './texts';

const KEYS = scratch(4 * TOGETHER);
const HASHES = scratch(4 * TOGETHER);
const SPARE_GROUPS = scratch(GROUP_OF_ONE * TOGETHER);

/** The empty groups that a record with no partner finds. */
const NO_PARTNER = changetype<Group>(memory.data<i32>([ALONE, 0]));
const NO_KEY = changetype<Group>(memory.data<i32>([KEYLESS, 0]));

/**
 * Fills a list of up to `TOGETHER` with the groups of the keys from this one on, which are good until the next call.
 * On the way it holds the heads that are likely theirs. Returns the next key.
 */
export function lookUp(table: Table, key: usize, list: usize, end: usize): usize {
  const length = end - list;
  const buckets = table.buckets;
  for (let n: usize = 0; n < length; n += 4, key = after(key)) {
    const hash = hashOfKey(key);
    store<usize>(KEYS + n, key);
    store<u32>(HASHES + n, hash);
    buckets.want(hash);
  }
  fetchWanted();
  for (let n: usize = 0; n < length; n += 4) {
    const hash = load<u32>(HASHES + n);
    const bucket = buckets.of(hash);
    const likely = bucket.entryIn(bucket.slotsWith(hash));
    store<usize>(list + n, likely);
    wantTwoLinesFrom(likely);
  }
  fetchWanted();
  for (let n: usize = 0, spare = SPARE_GROUPS; n < length; n += 4, spare += GROUP_OF_ONE) {
    const own = load<usize>(KEYS + n);
    const likely = load<usize>(list + n);
    if (likely !== 0 && hasKey(likely, own)) {
      wantRestOf(likely, nextEntry(likely) + STEP);
      store<Group>(list + n, groupOf(likely, spare));
    } else store<Group>(list + n, search(table, own, load<u32>(HASHES + n), spare));
  }
  fetchWanted();
  return key;
}

function search(table: Table, key: usize, hash: u32, spare: usize): Group {
  if (isKeyless(key)) return NO_KEY;
  const head = find(table, key, hash);
  return head === 0 ? NO_PARTNER : groupOf(head, spare);
}
