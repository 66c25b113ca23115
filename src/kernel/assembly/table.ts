// The hash table of a map-side join. Its entries lie in input order, each a header, a sort key and then the record,
// so that whoever finds a key has its first record at hand.
import { areEqual, Bytes, copy, touch, zeros } from './bytes';
import { after, cellsEnd, lengthOf, textOf, VALUE, valueAt } from './cells';
import { ALONE, isKeyless, KEYLESS } from './keys';

/** Only the first entry with a key, its head, has a count. */
@unmanaged
class Header {
  /** Groups are numbered as they first appear. Until then, this is the key's hash. */
  group!: u32;
  /** Where the group starts among the table's records. In any other entry, where its head is. */
  first!: usize;
  count!: u32;
}

@unmanaged
class Slot {
  hash!: u32;
  head!: usize;
}

const HEADER = offsetof<Header>();
const SLOT = offsetof<Slot>();

export class Table {
  constructor(
    /** Group by group, each in input order. */
    readonly records: Bytes,
    /** Where each group's key is. */
    readonly keys: Bytes,
    readonly counts: Bytes,
    readonly slots: usize,
    readonly mask: u32,
  ) {}
}

export class Found {
  constructor(
    /** For each key: its group, ALONE or KEYLESS. */
    readonly groups: Bytes,
    /** For each key: the first of its partners among the table's records, and how many they are. */
    readonly partners: Bytes,
  ) {}
}

/** How many partners the last keys found, all together. */
export let pairCount: f64 = 0;

function headerAt(entry: usize): Header {
  return changetype<Header>(entry);
}

function nextEntry(entry: usize): usize {
  return cellsEnd(after(entry + HEADER));
}

/** 2⁶⁴ over the golden ratio. */
const GOLDEN: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

function mixed(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * GOLDEN;
  return product ^ (product >> 32);
}

/** Eight bytes a step. Hadoop's hash takes one, and gives like keys the same value too often for a table. */
function quickHash(key: usize): u32 {
  let at = textOf(key);
  let rest = lengthOf(key);
  let hash: u64 = rest;
  if (rest > 8) for (; rest > 8; rest -= 8, at += 8) hash = mixed(hash, load<u64>(at));
  return u32(mixed(mixed(hash, load<u64>(at) & (u64.MAX_VALUE >> (64 - 8 * rest))), 0));
}

function slotAt(table: Table, place: u32): Slot {
  return changetype<Slot>(table.slots + (place & table.mask) * SLOT);
}

/** The slot that has this key, or else the empty one where it belongs. */
function slotFor(table: Table, key: usize, hash: u32): Slot {
  let slot = slotAt(table, hash);
  for (let place = hash; slot.head !== 0; slot = slotAt(table, ++place)) {
    if (slot.hash === hash && hasKey(slot.head, key)) break;
  }
  return slot;
}

export function tableEntries(values: Bytes, keys: Bytes, recordBytes: usize): Bytes {
  const entries = new Bytes((values.length / VALUE) * HEADER + keys.length + recordBytes);
  let out = entries.start;
  for (let value = values.start, key = keys.start; value < values.end; value += VALUE, key = after(key)) {
    const frame = valueAt(value).frame;
    headerAt(out).group = quickHash(key);
    headerAt(out).count = 0;
    out = copy(copy(out + HEADER, key, after(key) - key), frame, cellsEnd(frame) - frame);
  }
  entries.end = out;
  return entries;
}

/** `slots` is a power of two, and more than `count`. */
export function indexEntries(entries: Bytes, count: u32, slots: u32): Table {
  const table = new Table(
    new Bytes(count * VALUE),
    new Bytes(4 * count),
    new Bytes(4 * count),
    zeros(slots * SLOT),
    slots - 1,
  );
  for (let entry = entries.start; entry < entries.end; entry = nextEntry(entry)) {
    const slot = slotFor(table, entry + HEADER, headerAt(entry).group);
    if (slot.head === 0) {
      slot.hash = headerAt(entry).group;
      slot.head = entry;
    }
    headerAt(entry).first = slot.head;
    headerAt(slot.head).count++;
  }

  const records = table.records.extend(count * VALUE);
  for (let entry = entries.start, row: u32 = 0, placed: u32 = 0; entry < entries.end; entry = nextEntry(entry)) {
    const head = headerAt(headerAt(entry).first);
    if (head === headerAt(entry)) {
      head.group = u32(table.keys.length / 4);
      table.keys.push(u32(entry + HEADER));
      table.counts.push(head.count);
      head.first = placed;
      placed += head.count;
      // It rises again as the group's records are placed.
      head.count = 0;
    }
    const value = valueAt(records + (head.first + head.count++) * VALUE);
    value.frame = after(entry + HEADER);
    value.row = row++;
  }
  return table;
}

/** So many keys go through each step together, so that the waits for their slots and entries overlap. */
const TOGETHER: usize = 4 * 64;
const HEADS = memory.data(i32(TOGETHER));

/** That of the first key with this hash, or 0. */
function likelyHead(table: Table, hash: u32): usize {
  let slot = slotAt(table, hash);
  if (slot.hash === hash) return slot.head;
  for (let place = hash; slot.head !== 0 && slot.hash !== hash;) slot = slotAt(table, ++place);
  return slot.head;
}

function hasKey(head: usize, key: usize): bool {
  return areEqual(key, after(key) - key, head + HEADER, after(head + HEADER) - (head + HEADER));
}

export function lookUp(table: Table, keys: Bytes, count: u32): Found {
  const found = new Found(new Bytes(4 * count), new Bytes(8 * count));
  const groups = found.groups;
  let pairs: u64 = 0;
  // A key's hash stands where its group will.
  for (let key = keys.start; key < keys.end; key = after(key)) groups.push(quickHash(key));
  for (let start = groups.start, key = keys.start; start < groups.end; start += TOGETHER) {
    const end = min(start + TOGETHER, groups.end);
    for (let at = start; at < end; at += 4) touch(changetype<usize>(slotAt(table, load<u32>(at))));
    // Which slot comes next is hard to foresee, so the heads are noted first, and touched in a loop of their own.
    for (let at = start; at < end; at += 4) store<usize>(HEADS + at - start, likelyHead(table, load<u32>(at)));
    for (let at = HEADS; at < HEADS + end - start; at += 4) {
      touch(load<usize>(at));
      touch(load<usize>(at) + 2 * HEADER);
    }
    for (let at = start; at < end; at += 4, key = after(key)) {
      let head = isKeyless(key) ? 0 : load<usize>(HEADS + at - start);
      if (head !== 0 && !hasKey(head, key)) head = slotFor(table, key, load<u32>(at)).head;
      const partners = found.partners.extend(8);
      if (head === 0) {
        store<i32>(at, isKeyless(key) ? KEYLESS : ALONE);
        store<u64>(partners, 0);
        continue;
      }
      store<u32>(at, headerAt(head).group);
      store<u32>(partners, u32(headerAt(head).first));
      store<u32>(partners + 4, headerAt(head).count);
      pairs += headerAt(head).count;
    }
  }
  pairCount = f64(pairs);
  return found;
}
