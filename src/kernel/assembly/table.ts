// The hash table of a map-side join. Its entries lie in input order, each a header, a sort key and then the record,
// so that whoever finds a key has its first record at hand.
import { Bytes, bytesAt, CACHE_LINE, commonLength, copy, copyWindows, STEP, touchAll, zeros } from './bytes';
import { cellsEnd, VALUE, valueAt } from './records';
import { after, lengthOf, textOf } from './texts';
import { isKeyless, PARTITION_BYTES } from './keys';
import { quickHash } from './quickHash';

/** Only the first entry with a key, its head, has a count and a list. */
@unmanaged
class Header {
  /** Groups are numbered as they first appear. Until then, this is the key's hash. */
  group!: u32;
  count!: u32;
  /** The group's records. In any other entry, where its head is. */
  list!: usize;
  /** A `Value` for this entry's record. It is the whole list of a key that does not repeat. */
  frame!: usize;
  row!: u32;
}

const HEADER = offsetof<Header>();

/** A bucket fills one cache line: the hashes of eight keys, and then their heads. An empty slot has 0 for both. */
const BUCKET = CACHE_LINE;
const SLOTS: u32 = 8;
const HEADS: usize = 4 * SLOTS;

export class Table {
  /** For each group: how many records it has, and its head. */
  readonly counts: Bytes;
  /** That of the records with no key, or -1, and the most records that any other has. */
  keylessGroup: i32 = -1;
  mostPartners: u32 = 0;
  readonly heads: Bytes;
  /** The entries that are not heads. */
  readonly repeats: Bytes;

  readonly first: usize;

  constructor(
    records: u32,
    readonly buckets: u32,
    /** How far from an entry's start its rows are likely to read. */
    readonly reach: usize,
  ) {
    this.first = (zeros((buckets + 1) * BUCKET) + BUCKET) & ~(BUCKET - 1);
    this.counts = new Bytes(4 * records);
    this.heads = new Bytes(4 * records);
    this.repeats = new Bytes(4 * records);
  }
}

export function headerAt(entry: usize): Header {
  return changetype<Header>(entry);
}

function nextEntry(entry: usize): usize {
  return cellsEnd(after(entry + HEADER));
}

function hashOfKey(key: usize): u32 {
  return u32(quickHash(textOf(key), lengthOf(key)));
}

function bucketOf(table: Table, hash: u32): usize {
  return table.first + usize((u64(hash) * table.buckets) >> 32) * BUCKET;
}

/** A bit for each of a bucket's slots that has this hash. */
function slotsWith(bucket: usize, hash: u32): u32 {
  const hashes = i32x4.splat(hash);
  return (
    i32x4.bitmask(i32x4.eq(v128.load(bucket), hashes)) | (i32x4.bitmask(i32x4.eq(v128.load(bucket, 16), hashes)) << 4)
  );
}

/** The slot that has this key, or else the empty one where it belongs. A full bucket runs over into the next. */
function slotFor(table: Table, key: usize, hash: u32): usize {
  let bucket = bucketOf(table, hash);
  let slots = slotsWith(bucket, hash) | slotsWith(bucket, 0);
  while (slots === 0 || !isSlotFor(bucket + 4 * ctz(slots), key)) {
    if (slots !== 0) slots &= slots - 1;
    else {
      bucket = table.first + ((bucket + BUCKET - table.first) % (table.buckets * BUCKET));
      slots = slotsWith(bucket, hash) | slotsWith(bucket, 0);
    }
  }
  return bucket + 4 * ctz(slots);
}

function headIn(slot: usize): usize {
  return load<usize>(slot + HEADS);
}

function isSlotFor(slot: usize, key: usize): bool {
  return headIn(slot) === 0 || hasKey(headIn(slot), key);
}

export function tableEntries(values: Bytes, keys: Bytes, recordBytes: usize): Bytes {
  const entries = new Bytes((values.length / VALUE) * HEADER + keys.length + recordBytes);
  let out = entries.start;
  for (let value = values.start, key = keys.start; value < values.end; value += VALUE, key = after(key)) {
    const frame = valueAt(value).frame;
    headerAt(out).group = hashOfKey(key);
    out = copyWindows(copy(out + HEADER, key, after(key) - key), frame, cellsEnd(frame) - frame);
  }
  entries.end = out;
  return entries;
}

/** The buckets must have more slots than there are records. */
export function newTable(records: u32, buckets: u32, entryBytes: usize): Table {
  return new Table(records, buckets, min(entryBytes / max<u32>(records, 1) + STEP, 2 * CACHE_LINE));
}

/** Adds the next entries, which stay where they are. */
export function indexEntries(table: Table, entries: Bytes): void {
  for (let entry = entries.start; entry < entries.end;) {
    let end = entry;
    let listed = BUCKETS;
    for (; listed < BUCKETS + 4 * TOGETHER && end < entries.end; listed += 4, end = nextEntry(end))
      store<usize>(listed, bucketOf(table, headerAt(end).group));
    touchAll(BUCKETS, listed, 0);
    for (; entry < end; entry = nextEntry(entry)) addEntry(table, entry);
  }
}

function addEntry(table: Table, entry: usize): void {
  const header = headerAt(entry);
  const slot = slotFor(table, entry + HEADER, header.group);
  header.frame = after(entry + HEADER);
  header.row = u32(table.heads.length + table.repeats.length) / 4;
  if (headIn(slot) === 0) {
    store<u32>(slot, header.group);
    store<usize>(slot + HEADS, entry);
    header.group = u32(table.heads.length / 4);
    table.heads.push(u32(entry));
    table.counts.push(0);
    if (isKeyless(entry + HEADER)) table.keylessGroup = header.group;
    header.list = entry + offsetof<Header>('frame');
    header.count = 1;
  } else {
    header.list = headIn(slot);
    table.repeats.push(u32(entry));
  }
  const group = headerAt(headIn(slot)).group;
  const count = load<u32>(table.counts.start + 4 * group) + 1;
  store<u32>(table.counts.start + 4 * group, count);
  if (i32(group) !== table.keylessGroup) table.mostPartners = max(table.mostPartners, count);
}

/** Once all the entries are in, gives each key that repeats a list of its records, in input order. */
export function listGroups(table: Table): void {
  const lists = new Bytes((table.repeats.length / 4) * 2 * VALUE);
  for (let at = table.repeats.start; at < table.repeats.end; at += 4) {
    const entry = load<usize>(at);
    const head = headerAt(headerAt(entry).list);
    if (head.count === 1) {
      const list = lists.extend(load<u32>(table.counts.start + 4 * head.group) * VALUE);
      store<u64>(list, load<u64>(head.list));
      head.list = list;
    }
    store<u64>(head.list + head.count++ * VALUE, load<u64>(entry + offsetof<Header>('frame')));
  }
}

function headOf(table: Table, group: u32): usize {
  return load<usize>(table.heads.start + 4 * group);
}

export function groupKey(table: Table, group: u32): Bytes {
  const key = headOf(table, group) + HEADER;
  return bytesAt(textOf(key) + PARTITION_BYTES, after(key));
}

export function firstRecords(table: Table, group: u32, most: u32): Bytes {
  const head = headerAt(headOf(table, group));
  const length = min(head.count, most) * VALUE;
  const records = new Bytes(length);
  memory.copy(records.extend(length), head.list, length);
  return records;
}

/** So many keys go through each step together, so that the waits for their slots and entries overlap. */
export const TOGETHER: usize = 256;
const BUCKETS = memory.data(4 * i32(TOGETHER));
const HASHES = memory.data(4 * i32(TOGETHER));

function hasKey(head: usize, key: usize): bool {
  const size = after(key) - key;
  return commonLength(key, head + HEADER, size) === size;
}

/** Fills a list of up to `TOGETHER` with the heads of the keys from this one on, or 0. Returns the next key. */
export function lookUp(table: Table, first: usize, heads: usize, end: usize): usize {
  for (let at = heads, key = first; at < end; at += 4, key = after(key)) {
    const hash = hashOfKey(key);
    store<u32>(HASHES + at - heads, hash);
    store<usize>(at, bucketOf(table, hash));
  }
  touchAll(heads, end, 0);
  for (let at = heads; at < end; at += 4) {
    const bucket = load<usize>(at);
    const slots = slotsWith(bucket, load<u32>(HASHES + at - heads));
    store<usize>(at, select(headIn(bucket + 4 * (ctz(slots) % SLOTS)), 0, slots !== 0));
  }
  touchAll(heads, end, table.reach);

  let key = first;
  for (let at = heads; at < end; at += 4, key = after(key)) {
    const likely = load<usize>(at);
    if (isKeyless(key)) store<usize>(at, 0);
    else if (likely === 0 || !hasKey(likely, key))
      store<usize>(at, headIn(slotFor(table, key, load<u32>(HASHES + at - heads))));
  }
  return key;
}
