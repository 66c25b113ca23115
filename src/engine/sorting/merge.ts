import { claim, commonLength, compare, heap, readAhead } from '../heap';
import type { Store } from '../store';
import type { Toolkit } from '../threads/operations';
import { bodyEnd, HEADER, keyEnd, keyStart, REPEATS } from './entry';
import { largestBlock, RunWriter, type Blocks, type SortedRun } from './sortedRun';
import { wordAt } from './sortKey';

/** The sort keys from `from` up to but not including `to`, and the blocks of each run that may hold them. */
export interface KeyRange {
  from: string;
  to?: string;
  runs: Blocks[];
  /** How far through the key order it ends, from 0 to 1. */
  along: number;
}

// A run's next entry has a code of two 31-bit numbers. From the top, they hold six bytes of its key, past those
// that the whole range shares; a bit for whether the key goes on; and the run. So codes sort as entries must.
const CODE_BYTES = 6;
export const MOST_RUNS = 1 << 12;
const GOES_ON = MOST_RUNS;
const RUN = MOST_RUNS - 1;
/** The high half of a run that has run out. */
const ENDED = 1 << 30;

/** With up to this many runs, their blocks stay near enough to the processor. */
const CACHED_RUNS = 64;

/** For each node of the tree, the code that lost there. */
const tree = { highs: new Int32Array(MOST_RUNS), lows: new Int32Array(MOST_RUNS) };

/** For each run: which block it is in, and where in the heap that block, its next entry and that entry's key are. */
export const blocks = new Int32Array(MOST_RUNS);
export const slots = new Int32Array(MOST_RUNS);
const blockEnds = new Int32Array(MOST_RUNS);
export const entries = new Int32Array(MOST_RUNS);
export const keyStarts = new Int32Array(MOST_RUNS);
export const keyEnds = new Int32Array(MOST_RUNS);

/**
 * Merges runs with a tree of losers, in which the next entry costs one comparison a level.
 * Equal keys come out in run order, which is input order. That is what makes a result repeatable.
 */
export class Merge {
  /** The code of the least entry. */
  high = 0;
  low = 0;
  /** How many bytes all the range's keys have in common. */
  readonly shared: number = 0;
  /** Where the runs' slots end. They start the heap. */
  readonly slotBytes: number = 0;
  private readonly leaves: number = 1;
  private readonly from: Stretch;
  private readonly to?: Stretch;

  constructor(
    private readonly store: Store,
    private readonly range: KeyRange,
  ) {
    const { runs } = range;
    runs.forEach((run, index) => (slots[index] = claim(largestBlock(run))));
    this.slotBytes = claim(0);
    this.from = inHeap(range.from);
    if (range.to !== undefined) {
      this.to = inHeap(range.to);
      this.shared = commonLength(this.from.start, this.to.start, Math.min(range.from.length, range.to.length));
    }
    // With a full tree every climb is as long, which the processor can foresee.
    while (this.leaves < runs.length) this.leaves *= 2;
    blocks.fill(-1, 0, runs.length);
    this.playOff(1);
  }

  get isDone(): boolean {
    return this.high === ENDED;
  }

  /** The run that has the least entry. */
  get run(): number {
    return this.low & RUN;
  }

  /** Whether the least entry's key may be the one that had this code. If it does not go on, it is. */
  hasCode(high: number, low: number): boolean {
    return ((this.high ^ high) | ((this.low ^ low) & ~RUN)) === 0;
  }

  get goesOn(): boolean {
    return (this.low & GOES_ON) !== 0;
  }

  /** Moves past the least entry. Says whether the next is known to repeat its key. */
  advance(): boolean {
    const { view } = heap;
    const { run } = this;
    const entry = entries[run]!;
    entries[run] = bodyEnd(view, entry + HEADER.bytes, view.getInt32(entry, true));
    if (this.leaves > CACHED_RUNS) readAhead(entry, entries[run]);
    const hasMore = entries[run] < blockEnds[run]! || this.loadBlock(run);
    const repeats = (this.readEntry(run, hasMore) & REPEATS) !== 0;
    if (!repeats) this.climb((this.leaves + run) >> 1, 1);
    return repeats;
  }

  /** Makes the code of a run's next entry the one in hand. Returns that entry's shape. */
  private readEntry(run: number, exists: boolean): number {
    const { view } = heap;
    const shape = exists ? view.getInt32(entries[run]!, true) : 0;
    const start = (keyStarts[run] = keyStart(entries[run]! + HEADER.bytes, shape));
    const end = (keyEnds[run] = keyEnd(view, start, shape));
    const at = start + this.shared;
    const word = wordAt(at, end);
    this.high = exists ? word >>> 2 : ENDED;
    this.low = ((word & 3) << 29) | ((wordAt(at + 4, end) >>> 16) << 13) | (end - at > CODE_BYTES ? GOES_ON : 0) | run;
    return shape;
  }

  /** Plays the code in hand against each loser from one node up to another. Who wins cannot be foreseen, so no branch asks. */
  private climb(first: number, last: number): void {
    const { highs, lows } = tree;
    let { high, low } = this;
    for (let node = first; node >= last; node >>= 1) {
      const rivalHigh = highs[node]!;
      const rivalLow = lows[node]!;
      // All ones if the rival is the lesser.
      let swap = (((rivalHigh - high) | 0) + (((rivalLow - low) | 0) >> 31)) >> 31;
      if ((low & GOES_ON) !== 0 && ((rivalHigh ^ high) | ((rivalLow ^ low) & ~RUN)) === 0) {
        swap = (this.compareKeys(rivalLow & RUN, low & RUN) + swap) >> 31;
      }
      const highChange = (rivalHigh ^ high) & swap;
      const lowChange = (rivalLow ^ low) & swap;
      highs[node] = rivalHigh ^ highChange;
      lows[node] = rivalLow ^ lowChange;
      high ^= highChange;
      low ^= lowChange;
    }
    this.high = high;
    this.low = low;
  }

  private compareKeys(a: number, b: number): number {
    const known = this.shared + CODE_BYTES;
    return compare(keyStarts[a]! + known, keyEnds[a]!, keyStarts[b]! + known, keyEnds[b]!);
  }

  /** Leaves the winner below a node in hand. */
  private playOff(node: number): void {
    const run = node - this.leaves;
    if (run >= 0) return void this.readEntry(run, run < this.range.runs.length && this.loadBlock(run));
    this.playOff(2 * node);
    tree.highs[node] = this.high;
    tree.lows[node] = this.low;
    this.playOff(2 * node + 1);
    this.climb(node, node);
  }

  /** Loads a run's next block that has any of the range. Only its first and its last can have anything else. */
  private loadBlock(run: number): boolean {
    const { addresses, lengths } = this.range.runs[run]!;
    const slot = slots[run]!;
    for (let block; (block = ++blocks[run]!) < addresses.length;) {
      const end = slot + lengths[block]!;
      this.store.read(addresses[block]!, heap.bytes, slot, end);
      entries[run] = firstFrom(this.from, slot, end);
      blockEnds[run] = this.to && block === addresses.length - 1 ? firstFrom(this.to, slot, end) : end;
      if (entries[run] < blockEnds[run]) return true;
    }
    return false;
  }
}

interface Stretch {
  start: number;
  end: number;
}

function inHeap(key: string): Stretch {
  const start = claim(key.length);
  return { start, end: start + heap.bytes.write(key, start, 'latin1') };
}

/** The first entry whose key is not below the given one. */
function firstFrom(key: Stretch, first: number, end: number): number {
  const { view } = heap;
  let entry = first;
  while (entry < end) {
    const shape = view.getInt32(entry, true);
    const start = keyStart(entry + HEADER.bytes, shape);
    if (compare(start, keyEnd(view, start, shape), key.start, key.end) >= 0) break;
    entry = bodyEnd(view, entry + HEADER.bytes, shape);
  }
  return entry;
}

/** Merges a range of one side's runs into one, whose rows count from the input's first. */
export function mergeRange(toolkit: Toolkit, range: KeyRange): SortedRun {
  const { runs } = range;
  const merge = new Merge(toolkit.store, range);
  const writer = new RunWriter(toolkit, runs[0]!.side, Math.max(...runs.map(largestBlock)));
  for (const { view } = heap; !merge.isDone; merge.advance()) {
    const entry = entries[merge.run]!;
    const row = runs[merge.run]!.firstRow + view.getUint32(entry + HEADER.row, true);
    writer.add(entry + HEADER.bytes, view.getInt32(entry, true), row, view.getInt32(entry + HEADER.line, true));
    if (writer.isBlockFull) writer.endBlock(range.along);
  }
  return writer.finish(range.along);
}
