// The hash table of a map-side join. Its entries lie in input order, each a word, a sort key and then the record,
// so that whoever finds a key has its first record at hand. That entry is the key's head, and its row names the group.
import { Buckets } from './buckets';
import { allocate, Bytes, bytesAt, commonLength, copy, copyWindows } from './bytes';
import { cellsEnd, VALUE, valueAt } from './records';
import { after, lengthOf, textOf } from './texts';
import { isKeyless, PARTITION_BYTES } from './keys';
import { fetchWanted, TOGETHER } from './prefetch';
import { quickHash } from './quickHash';

/**
 * Until an entry is indexed, its word is its key's hash. Then it is its group, as an odd number.
 * In the end, the head of a key that repeats has the address of its `Group` there, which is even.
 */
const WORD: usize = 4;

/** A `Value` for each of its records follows it. */
@unmanaged
export class Group {
  id!: i32;
  count!: u32;

  get records(): usize {
    return changetype<usize>(this) + GROUP;
  }

  add(entry: usize, row: u32): void {
    const value = valueAt(this.records + this.count++ * VALUE);
    value.frame = after(entry + WORD);
    value.row = row;
  }
}

const GROUP = offsetof<Group>();
export const GROUP_OF_ONE = GROUP + VALUE;

export class Table {
  /** For each row: how many records its group has, or 0 if it is not a head. */
  readonly counts: Bytes;
  /** That of the records with no key, or -1, and the most records that any other has. */
  keylessGroup: i32 = -1;
  mostPartners: u32 = 0;
  /** For each row. */
  readonly entries: Bytes;
  /** How many are not heads. */
  repeats: u32 = 0;

  constructor(
    records: u32,
    /** They have every head that has a key. */
    readonly buckets: Buckets,
  ) {
    this.counts = new Bytes(4 * records);
    this.entries = new Bytes(4 * records);
  }

  entryOf(row: u32): usize {
    return load<usize>(this.entries.start + 4 * row);
  }

  countOf(row: u32): u32 {
    return load<u32>(this.counts.start + 4 * row);
  }
}

export function nextEntry(entry: usize): usize {
  return cellsEnd(after(entry + WORD));
}

function idOf(entry: usize): u32 {
  return load<u32>(entry) >> 1;
}

export function hashOfKey(key: usize): u32 {
  return u32(quickHash(textOf(key), lengthOf(key)) >> 32);
}

export function hasKey(head: usize, key: usize): bool {
  const size = after(key) - key;
  return commonLength(key, head + WORD, size) === size;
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

/** Most keys do not repeat, so a group of one is made only when it is asked for, in some spare room. */
export function groupOf(head: usize, spare: usize): Group {
  return load<u32>(head) & 1 ? startGroup(spare, head) : load<Group>(head);
}

function startGroup(at: usize, head: usize): Group {
  const group = changetype<Group>(at);
  const id = idOf(head);
  group.id = id;
  group.count = 0;
  group.add(head, id);
  return group;
}

export function tableEntries(values: Bytes, keys: Bytes, recordBytes: usize): Bytes {
  const entries = new Bytes((values.length / VALUE) * WORD + keys.length + recordBytes);
  let out = entries.start;
  for (let value = values.start, key = keys.start; value < values.end; value += VALUE, key = after(key)) {
    const frame = valueAt(value).frame;
    store<u32>(out, hashOfKey(key));
    out = copyWindows(copy(out + WORD, key, after(key) - key), frame, cellsEnd(frame) - frame);
  }
  entries.end = out;
  return entries;
}

/** The buckets must have more slots than there are records. */
export function newTable(records: u32, buckets: u32): Table {
  return new Table(records, new Buckets(buckets));
}

/** Adds the next entries, which stay where they are. */
export function indexEntries(table: Table, entries: Bytes): void {
  for (let entry = entries.start; entry < entries.end;) entry = indexSome(table, entry, entries.end);
}

/** Returns the entry after them. */
function indexSome(table: Table, entry: usize, end: usize): usize {
  let next = entry;
  for (let n: usize = 0; n < TOGETHER && next < end; n++, next = nextEntry(next)) table.buckets.want(load<u32>(next));
  fetchWanted();
  for (; entry < next; entry = nextEntry(entry)) addEntry(table, entry);
  return next;
}

function addEntry(table: Table, entry: usize): void {
  const row = u32(table.entries.length / 4);
  const group = claimGroup(table, entry, row);
  store<u32>(entry, 2 * group + 1);
  table.entries.push(u32(entry));
  table.counts.push(0);
  table.repeats += u32(group !== row);
  const count = table.countOf(group) + 1;
  store<u32>(table.counts.start + 4 * group, count);
  if (i32(group) !== table.keylessGroup) table.mostPartners = max(table.mostPartners, count);
}

/** That of an entry's key. If there is none yet, the entry becomes its head. */
function claimGroup(table: Table, entry: usize, row: u32): u32 {
  if (isKeyless(entry + WORD)) {
    if (table.keylessGroup < 0) table.keylessGroup = row;
    return table.keylessGroup;
  }
  const head = find(table, entry + WORD, load<u32>(entry));
  if (head !== 0) return idOf(head);
  table.buckets.add(load<u32>(entry), entry);
  return row;
}

/** Once all the entries are in, gives each key that repeats a list of its records, in input order. */
export function listGroups(table: Table): void {
  const groups = new Bytes(table.repeats * (GROUP + 2 * VALUE));
  for (let row: u32 = 0, unlisted = table.repeats; unlisted > 0; row++) {
    const entry = table.entryOf(row);
    const count = table.countOf(row);
    if (count > 1) store<Group>(entry, startGroup(groups.extend(GROUP + count * VALUE), entry));
    if (count > 0) continue;
    load<Group>(table.entryOf(idOf(entry))).add(entry, row);
    unlisted--;
  }
}

export function groupKey(table: Table, group: u32): Bytes {
  const key = table.entryOf(group) + WORD;
  return bytesAt(textOf(key) + PARTITION_BYTES, after(key));
}

export function firstRecords(table: Table, id: u32, most: u32): Bytes {
  const group = groupOf(table.entryOf(id), allocate(GROUP_OF_ONE));
  return bytesAt(group.records, group.records + min(group.count, most) * VALUE);
}
