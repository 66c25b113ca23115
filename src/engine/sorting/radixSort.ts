import { commonLength } from '../../tables/bytes';
import { threeBytes } from './entry';

/** Below this, counting costs more than comparing. */
const FEW = 40;
/** How far a common prefix is followed at a time, since the last key may make the effort vain. */
const LOOKAHEAD = 64;
/** A code is three bytes of a key, and then in three bits how many it has left, or this if it goes on. */
const GOES_ON = 4;
const DIGIT_BITS = 9;
const DIGITS = 1 << DIGIT_BITS;

/** Where each entry's key lies. */
export interface Keys {
  view: DataView;
  starts: Int32Array;
  ends: Int32Array;
}

/**
 * A stable sort of keys, three bytes at a time. Each round copies those bytes into a code beside the key's index,
 * so that it moves small numbers in order and does not jump about among the entries. Ties go to another round.
 */
export class RadixSort {
  /** Pairs of a code and an index. */
  private readonly pairs: Int32Array;
  private readonly spare: Int32Array;
  private readonly counts = new Int32Array(3 * DIGITS);

  constructor(capacity: number) {
    this.pairs = new Int32Array(2 * capacity);
    this.spare = new Int32Array(2 * capacity);
  }

  /** The indexes in order, at the odd places of the array. */
  sort(keys: Keys, count: number): Int32Array {
    this.number(count);
    // The start, end and depth of each stretch of pairs whose keys are equal up to that depth.
    const pending = [0, 2 * count, 0];
    while (pending.length > 0) {
      const known = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      const depth = known + this.sharedBytes(keys, start, end, known);
      this.encode(keys, start, end, depth);
      if (end - start <= 2 * FEW) this.insert(start, end);
      else this.distribute(start, end);
      this.findTies(start, end, depth + 3, pending);
    }
    return this.pairs;
  }

  private number(count: number): void {
    for (let index = 0; index < count; index++) this.pairs[2 * index + 1] = index;
  }

  /** Emails and URLs share long prefixes, which would otherwise cost many rounds. */
  private sharedBytes({ view, starts, ends }: Keys, start: number, end: number, depth: number): number {
    const { pairs } = this;
    const first = starts[pairs[start + 1]!]! + depth;
    let shared = Math.min(LOOKAHEAD, ends[pairs[start + 1]!]! - first);
    for (let at = start + 2; at < end && shared > 0; at += 2) {
      const from = starts[pairs[at + 1]!]! + depth;
      shared = commonLength(view, first, view, from, Math.min(shared, ends[pairs[at + 1]!]! - from));
    }
    return shared;
  }

  private encode({ view, starts, ends }: Keys, start: number, end: number, depth: number): void {
    const { pairs } = this;
    for (let at = start; at < end; at += 2) {
      const from = starts[pairs[at + 1]!]! + depth;
      const length = ends[pairs[at + 1]!]! - from;
      pairs[at] = (threeBytes(view, from, length) << 3) | Math.min(length, GOES_ON);
    }
  }

  private insert(start: number, end: number): void {
    const { pairs } = this;
    for (let next = start + 2; next < end; next += 2) {
      const code = pairs[next]!;
      const index = pairs[next + 1]!;
      let at = next;
      for (; at > start && pairs[at - 2]! > code; at -= 2) {
        pairs[at] = pairs[at - 2]!;
        pairs[at + 1] = pairs[at - 1]!;
      }
      pairs[at] = code;
      pairs[at + 1] = index;
    }
  }

  /** Sorts by the codes' three digits, lowest first. */
  private distribute(start: number, end: number): void {
    const { pairs, spare, counts } = this;
    counts.fill(0);
    this.count(start, end);
    this.scatter(pairs, spare, start, end, 0);
    this.scatter(spare, pairs, start, end, 1);
    this.scatter(pairs, spare, start, end, 2);
    pairs.set(spare.subarray(start, end), start);
  }

  private count(start: number, end: number): void {
    const { pairs, counts } = this;
    for (let at = start; at < end; at += 2) {
      const code = pairs[at]!;
      counts[code & (DIGITS - 1)]!++;
      counts[DIGITS + ((code >> DIGIT_BITS) & (DIGITS - 1))]!++;
      counts[2 * DIGITS + (code >> (2 * DIGIT_BITS))]!++;
    }
  }

  private scatter(from: Int32Array, to: Int32Array, start: number, end: number, digit: number): void {
    const { counts } = this;
    const first = digit * DIGITS;
    const shift = digit * DIGIT_BITS;
    for (let value = first, next = start; next < end; value++) {
      const count = counts[value]!;
      counts[value] = next;
      next += 2 * count;
    }
    for (let at = start; at < end; at += 2) {
      const code = from[at]!;
      const value = first + ((code >> shift) & (DIGITS - 1));
      const place = counts[value]!;
      counts[value] = place + 2;
      to[place] = code;
      to[place + 1] = from[at + 1]!;
    }
  }

  private findTies(start: number, end: number, depth: number, pending: number[]): void {
    const { pairs } = this;
    for (let first = start, at = start; first < end; first = at) {
      const code = pairs[first]!;
      while (at < end && pairs[at] === code) at += 2;
      if (at - first > 2 && (code & 7) === GOES_ON) pending.push(first, at, depth);
    }
  }
}
