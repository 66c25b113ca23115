// The hash table of a map-side join. Its entries lie in input order, each a header, a sort key and then the record,
// so that whoever finds a key has its first record at hand.
import { Buckets } from './buckets';
import { Bytes, bytesAt, CACHE_LINE, commonLength, copy, copyWindows, STEP, touchAll } from './bytes';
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

/** So many keys go through each step together, so that the waits for their buckets and entries overlap. */
export const TOGETHER: usize = 256;
const NEXT_BUCKETS = memory.data(4 * i32(TOGETHER));

export class Table {
  /** For each group: how many records it has, and its head. */
  readonly counts: Bytes;
  /** That of the records with no key, or -1, and the most records that any other has. */
  keylessGroup: i32 = -1;
  mostPartners: u32 = 0;
  readonly heads: Bytes;
  /** The entries that are not heads. */
  readonly repeats: Bytes;

  constructor(
    records: u32,
    /** They have every head that has a key. */
    readonly buckets: Buckets,
    /** How far from an entry's start its rows are likely to read. */
    readonly reach: usize,
  ) {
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

export function hashOfKey(key: usize): u32 {
  return u32(quickHash(textOf(key), lengthOf(key)) >> 32);
}

export function hasKey(head: usize, key: usize): bool {
  const size = after(key) - key;
  return commonLength(key, head + HEADER, size) === size;
}

/** The head with this key, or 0. */
export function find(table: Table, key: usize, hash: u32): usize {
  for (let bucket = table.buckets.of(hash); ; bucket = table.buckets.after(bucket)) {
    for (let slots = bucket.slotsWith(hash); slots !== 0; slots &= slots - 1) {
      const head = bucket.entryIn(slots);
      if (head === 0 || hasKey(head, key)) return head;
    }
    if (!bucket.isFull) break;
  }
  return 0;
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
  return new Table(records, new Buckets(buckets), min(entryBytes / max<u32>(records, 1) + STEP, 2 * CACHE_LINE));
}

/** Adds the next entries, which stay where they are. */
export function indexEntries(table: Table, entries: Bytes): void {
  for (let entry = entries.start; entry < entries.end;) entry = indexSome(table, entry, entries.end);
}

/** Returns the entry after them. */
function indexSome(table: Table, entry: usize, end: usize): usize {
  let next = entry;
  let listed = NEXT_BUCKETS;
  for (; listed < NEXT_BUCKETS + 4 * TOGETHER && next < end; listed += 4, next = nextEntry(next))
    store<usize>(listed, changetype<usize>(table.buckets.of(headerAt(next).group)));
  touchAll(NEXT_BUCKETS, listed);
  for (; entry < next; entry = nextEntry(entry)) addEntry(table, entry);
  return next;
}

function addEntry(table: Table, entry: usize): void {
  const header = headerAt(entry);
  const key = entry + HEADER;
  header.frame = after(key);
  header.row = u32(table.heads.length + table.repeats.length) / 4;
  const head = isKeyless(key) ? keylessHead(table) : find(table, key, header.group);
  if (head === 0) addHead(table, entry);
  else {
    header.list = head;
    table.repeats.push(u32(entry));
  }
  const group = headerAt(head === 0 ? entry : head).group;
  const count = load<u32>(table.counts.start + 4 * group) + 1;
  store<u32>(table.counts.start + 4 * group, count);
  if (i32(group) !== table.keylessGroup) table.mostPartners = max(table.mostPartners, count);
}

function keylessHead(table: Table): usize {
  return table.keylessGroup < 0 ? 0 : headOf(table, table.keylessGroup);
}

function addHead(table: Table, entry: usize): void {
  const header = headerAt(entry);
  const group = u32(table.heads.length / 4);
  if (isKeyless(entry + HEADER)) table.keylessGroup = group;
  else table.buckets.add(header.group, entry);
  header.group = group;
  header.count = 1;
  header.list = entry + offsetof<Header>('frame');
  table.heads.push(u32(entry));
  table.counts.push(0);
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
