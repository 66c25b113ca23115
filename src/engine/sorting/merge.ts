import { Bytes, commonLength, compareBytes } from '../../tables/bytes';
import type { Toolkit } from '../threads/operations';
import type { BlockCache } from './blockCache';
import { EntryReader, threeBytes } from './entry';
import type { Blocks, SortedRun } from './sortedRun';

/** The sort keys from `from` up to but not including `to`, and the blocks of each run that may hold them. */
export interface KeyRange {
  from: string;
  to?: string;
  runs: Blocks[];
}

/** How many bytes of a key, past those that the whole range shares, fit in a number with their count. */
const CODE_BYTES = 6;

/** One run's place in a merge. */
export class RunCursor {
  readonly entry = new EntryReader();
  readonly isRight: boolean;
  block = -1;
  private blockLength = 0;

  constructor(
    readonly index: number,
    readonly run: Blocks,
    private readonly blocks: BlockCache,
    private readonly to?: DataView,
  ) {
    this.isRight = run.side === 'right';
  }

  /** Moves to the next entry, if the range has one. */
  advance(): boolean {
    const { entry, to } = this;
    const { addresses, lengths } = this.run;
    if (entry.end === this.blockLength) {
      if (++this.block === addresses.length) return false;
      this.blockLength = lengths[this.block]!;
      entry.source = this.blocks.get(this.index, addresses[this.block]!, this.blockLength);
      entry.end = 0;
    }
    entry.next();
    return to === undefined || this.block < addresses.length - 1 || this.compareKey(to, 0, to.byteLength) < 0;
  }

  compareKey(other: DataView, start: number, end: number): number {
    const { source, keyStart, keyEnd } = this.entry;
    return compareBytes(source.view, keyStart, keyEnd, other, start, end);
  }
}

/**
 * Merges runs with a tree of losers, in which the next entry costs one comparison a level. Most compare two codes.
 * Equal keys come out in run order, which is input order. That is what makes a result repeatable.
 */
export class Merge {
  private readonly cursors: RunCursor[];
  /** For each cursor, a number that sorts as its key does as far as it goes; infinite when it has run out. */
  private readonly codes: Float64Array;
  /** For each cursor, 1 if its key goes on past its code. */
  private readonly goesOn: Uint8Array;
  private readonly losers: Int32Array;
  private readonly sharedBytes: number = 0;
  private winner = 0;

  constructor({ from, to, runs }: KeyRange, blocks: BlockCache) {
    const bytesOf = (key: string): DataView => new Bytes(Buffer.from(key, 'latin1')).view;
    const [first, end] = [bytesOf(from), to === undefined ? undefined : bytesOf(to)];
    this.sharedBytes = end ? commonLength(first, 0, end, 0, Math.min(first.byteLength, end.byteLength)) : 0;
    this.cursors = runs.map((run, index) => new RunCursor(index, run, blocks, end));
    this.goesOn = new Uint8Array(runs.length);
    this.codes = Float64Array.from(this.cursors, (cursor) => {
      while (cursor.advance()) if (cursor.compareKey(first, 0, first.byteLength) >= 0) return this.codeOf(cursor);
      return Infinity;
    });
    this.losers = new Int32Array(runs.length);
    this.winner = this.playOff(1);
  }

  get isDone(): boolean {
    return this.code === Infinity;
  }

  get least(): RunCursor {
    return this.cursors[this.winner]!;
  }

  /** Keys with different codes differ. */
  get code(): number {
    return this.codes[this.winner]!;
  }

  /** Whether the code holds all of the key, so that keys with that code are equal. */
  get isCodedWhole(): boolean {
    return this.goesOn[this.winner] === 0;
  }

  advance(): void {
    const { codes, losers, least } = this;
    let { winner } = this;
    let code = (codes[winner] = least.advance() ? this.codeOf(least) : Infinity);
    for (let node = (winner + losers.length) >> 1; node > 0; node >>= 1) {
      const rival = losers[node]!;
      const rivalCode = codes[rival]!;
      if (rivalCode < code || (rivalCode === code && this.winsTie(rival, winner))) {
        losers[node] = winner;
        winner = rival;
        code = rivalCode;
      }
    }
    this.winner = winner;
  }

  /** The cursors are the leaves, numbered on from the last node. */
  private playOff(node: number): number {
    const { codes, losers } = this;
    if (node >= losers.length) return node - losers.length;
    const [a, b] = [this.playOff(2 * node), this.playOff(2 * node + 1)];
    const aWins = codes[a]! < codes[b]! || (codes[a] === codes[b] && this.winsTie(a, b));
    losers[node] = aWins ? b : a;
    return aWins ? a : b;
  }

  private winsTie(a: number, b: number): boolean {
    return this.goesOn[a] === 0 || this.codes[a] === Infinity ? a < b : (this.compareKeys(a, b) || a - b) < 0;
  }

  private compareKeys(a: number, b: number): number {
    const { source, keyStart, keyEnd } = this.cursors[b]!.entry;
    return this.cursors[a]!.compareKey(source.view, keyStart, keyEnd);
  }

  private codeOf({ index, entry }: RunCursor): number {
    const { keyStart, keyEnd } = entry;
    const { view } = entry.source;
    const start = keyStart + this.sharedBytes;
    const length = keyEnd - start;
    this.goesOn[index] = length > CODE_BYTES ? 1 : 0;
    const low = (threeBytes(view, start + 3, length - 3) << 3) | Math.min(length, CODE_BYTES + 1);
    return threeBytes(view, start, length) * 2 ** 27 + low;
  }
}

/** Merges a range of one side's runs into one. */
export function mergeRange({ blocks, writer }: Toolkit, range: KeyRange): SortedRun {
  writer.begin(range.runs[0]!.side);
  for (const merge = new Merge(range, blocks); !merge.isDone; merge.advance()) {
    const { source, start, end } = merge.least.entry;
    writer.add(source, start, end);
  }
  return writer.finish();
}
