// A sort key is a text: two bytes for its partition, and then the key's UTF-8. It never holds the byte 0xFF.
import { areEqual, Bytes, copy, zeros } from './bytes';
import { isNullMark, NULL_MARK } from './characters';
import { comparedPart } from './host';
import { NUMBER_GROWTH, respellNumber } from './keyNumbers';
import { BEYOND, copyPlain, dropPunctuation, foldCase, tidyLength, trim } from './keyText';
import { endOf, FRAME, pastCells, VALUE, valueAt } from './records';
import { after, closeText, lengthOf, LONGEST_VARINT, textOf } from './texts';

/** With seven bits in each, the higher first. */
export const PARTITION_BYTES: usize = 2;
/** It sorts after every reducer's. */
export const NO_PARTITION: u16 = 0x7f7f;

/** What is said of a record that can have no partner: the other side lacks its key, or it has none. */
export const ALONE: i32 = -1;
export const KEYLESS: i32 = -2;

export function countVerdicts(verdicts: Bytes, verdict: i32): u32 {
  let count: u32 = 0;
  for (let at = verdicts.start, end = verdicts.end; at < end; at += 4) count += u32(load<i32>(at) === verdict);
  return count;
}

export function isKeyless(key: usize): bool {
  return usize(load<u8>(key)) === PARTITION_BYTES;
}

const EXACT: u32 = 1;
const NUMBER: u32 = 2;
const CASE: u32 = 4;
/** A rule that is the host's alone. */
const OTHER: u32 = 8;
const LOOSE: u32 = 16;
const NULLS: u32 = 32;

@unmanaged
class Part {
  column!: u32;
  rules!: u32;
  /** Texts: the compared forms that mean no key. */
  nulls!: Bytes;
}

/** Hadoop's `Text.hashCode()`: 32-bit arithmetic over signed bytes. */
export function hashOf(at: usize, end: usize): u32 {
  let hash = 1;
  for (; at < end; at++) hash = 31 * hash + i32(load<i8>(at));
  return hash;
}

@unmanaged
class Answer {
  cell!: usize;
  length!: usize;
  compared!: Bytes;
}

const ANSWERS: u32 = 1 << 13;

/** One part of the key of each record in a list. */
export class PartReader {
  /** The host's latest answers by their cells' hashes, since dates and names repeat. */
  private answers: usize = 0;

  /** No rule changes printable ASCII, or takes a word of it for no key. */
  private readonly keepsAscii: bool;

  constructor(
    private readonly index: u32,
    readonly part: Part,
    private readonly keys: Bytes,
  ) {
    this.keepsAscii = (part.rules & ~(EXACT | NULLS)) === 0 && part.nulls.length === 0;
  }

  /** Writes a cell's compared form, and returns where that ends, or 0 if it is no key. */
  write(out: usize, cell: usize): usize {
    const length = this.keepsAscii ? tidyLength(cell) : 0;
    return length > 0
      ? copy(this.keys.reserve(out, length + LONGEST_VARINT), cell, length)
      : this.applyRules(out, cell);
  }

  private applyRules(out: usize, cell: usize): usize {
    const length = endOf(cell) - cell;
    if (length === 0) return this.absent(out);
    const start = this.keys.reserve(out, 2 * length + 2 * NUMBER_GROWTH);
    const rules = this.part.rules;
    let end = rules & OTHER ? BEYOND : copyPlain(start, cell, length, (rules & EXACT) !== 0);
    if (end === BEYOND) return this.ask(start, cell);
    if (!(rules & EXACT)) end = trim(start, end);
    if (end === start || isNullMark(start, end - start)) return this.absent(start);
    if (rules & NUMBER) end = respellNumber(start, end);
    if (rules & (CASE | LOOSE) && foldCase(start, end) === BEYOND) return this.ask(start, cell);
    const nulls = this.part.nulls;
    for (let word = nulls.start; word < nulls.end; word = after(word)) {
      if (areEqual(start, end - start, textOf(word), lengthOf(word))) return this.absent(start);
    }
    if (rules & LOOSE) end = dropPunctuation(start, end);
    return end === BEYOND ? this.ask(start, cell) : end;
  }

  private absent(out: usize): usize {
    if (!(this.part.rules & NULLS)) return 0;
    const start = this.keys.reserve(out, 2 + LONGEST_VARINT);
    store<u16>(start, NULL_MARK);
    return start + 2;
  }

  private ask(out: usize, cell: usize): usize {
    if (this.answers === 0) this.answers = zeros(ANSWERS * offsetof<Answer>());
    const size = endOf(cell) - cell;
    const slot = (hashOf(cell, cell + size) * 0x9e3779b1) >> clz(ANSWERS - 1);
    const answer = changetype<Answer>(this.answers + slot * offsetof<Answer>());
    if (!areEqual(cell, size, answer.cell, answer.length)) {
      answer.compared = comparedPart(this.index, cell, size);
      answer.cell = cell;
      answer.length = size;
    }
    const length = answer.compared.length;
    return length === 0 ? 0 : copy(this.keys.reserve(out, length + LONGEST_VARINT), answer.compared.start, length);
  }
}

/** One for each of some parts. They write into `keys`. */
export function readersOf(parts: Bytes, keys: Bytes): StaticArray<PartReader> {
  const readers = new StaticArray<PartReader>(i32(parts.length / offsetof<Part>()));
  for (let n = 0; n < readers.length; n++) {
    readers[n] = new PartReader(n, changetype<Part>(parts.start + n * offsetof<Part>()), keys);
  }
  return readers;
}

/** The sort key of each record, all in partition 0. A record with no key has only the two bytes of `NO_PARTITION`. */
export function keysOf(values: Bytes, parts: Bytes): Bytes {
  const keys = new Bytes(2 * values.length);
  const readers = readersOf(parts, keys);
  const count = readers.length;
  for (let value = values.start, end = values.end; value < end; value += VALUE) {
    const cells = valueAt(value).frame + FRAME;
    let out = keys.reserve(keys.end, 1 + PARTITION_BYTES) + 1 + PARTITION_BYTES;
    for (let n = 0; n < count; n++) {
      if (n > 0) store<u8>(out++, 0);
      out = readers[n].write(out, pastCells(cells, readers[n].part.column));
      if (out === 0) break;
    }
    const key = keys.end;
    store<u16>(key + 1, out === 0 ? NO_PARTITION : 0);
    keys.end = closeText(key, out === 0 ? key + 1 + PARTITION_BYTES : out);
  }
  return keys;
}

/** Hadoop's `HashPartitioner`, as the two bytes of a sort key. */
export function partitionOf(start: usize, end: usize, reducers: u32): u16 {
  const partition = reducers === 1 ? 0 : (hashOf(start, end) & 0x7fffffff) % reducers;
  return u16((partition >> 7) | ((partition & 0x7f) << 8));
}

export function partitionByHash(keys: Bytes, reducers: u32): void {
  if (reducers === 1) return;
  for (let key = keys.start, end = keys.end; key < end; key = after(key)) {
    if (!isKeyless(key)) store<u16>(textOf(key), partitionOf(textOf(key) + PARTITION_BYTES, after(key), reducers));
  }
}
