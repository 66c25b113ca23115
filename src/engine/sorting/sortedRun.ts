import type { Side } from '../../join/description';
import { MIB } from '../../join/limits';
import { ByteArena, type Bytes } from '../../tables/bytes';
import type { Plan } from '../plan';
import type { Store } from '../store';
import { EntryReader } from './entry';

/** Keys in a run's index are cut to this. They only choose where ranges start. */
const INDEX_KEY_BYTES = 128;
/** Blocks are stored about this much at a time. */
const WRITE_BYTES = MIB / 4;

export interface Blocks {
  /** The tag: all that a reducer has to tell the two inputs apart. */
  side: Side;
  addresses: number[];
  lengths: number[];
}

/** Entries in order, in blocks. */
export interface SortedRun extends Blocks {
  /** One for each block, with a character for each byte, so that they compare as the bytes do. */
  firstKeys: string[];
  spilledRecords: number;
}

const emptyRun = (side: Side): SortedRun => ({
  side,
  addresses: [],
  lengths: [],
  firstKeys: [],
  spilledRecords: 0,
});

export const bytesIn = (runs: Blocks[]): number =>
  runs.reduce((sum, { lengths }) => lengths.reduce((bytes, length) => bytes + length, sum), 0);

/** Writes one run after another. Entries must come in order. */
export class RunWriter {
  private run = emptyRun('left');
  private readonly arena = new ByteArena();
  /** Where the blocks that are not yet stored start. */
  private starts: number[] = [];
  private readonly first = new EntryReader();
  private blockFullAt = 0;
  private records = 0;

  constructor(
    private readonly store: Store,
    private readonly plan: Plan,
  ) {}

  begin(side: Side): void {
    this.run = emptyRun(side);
    this.clear();
  }

  add(entries: Bytes, start: number, end: number): void {
    if (this.arena.length >= this.blockFullAt) this.beginBlock(entries, start);
    this.arena.append(entries.view, start, end);
    this.records++;
  }

  finish(): SortedRun {
    if (this.records > 0) this.flush();
    return this.run;
  }

  private beginBlock(entries: Bytes, start: number): void {
    if (this.arena.length >= WRITE_BYTES) this.flush();
    const { first } = this;
    first.source = entries;
    first.end = start;
    first.next();
    const { keyStart, keyEnd } = first;
    this.run.firstKeys.push(entries.buffer.toString('latin1', keyStart, Math.min(keyEnd, keyStart + INDEX_KEY_BYTES)));
    this.starts.push(this.arena.length);
    this.blockFullAt = this.arena.length + this.plan.blockBytes;
  }

  private flush(): void {
    const { run, starts } = this;
    const { address, length } = this.store.put(this.arena.content);
    starts.forEach((start, block) => {
      run.addresses.push(address + start);
      run.lengths.push((starts[block + 1] ?? length) - start);
    });
    if (this.store.isSpilled(address)) run.spilledRecords += this.records;
    this.clear();
  }

  private clear(): void {
    this.starts = [];
    this.arena.length = this.blockFullAt = this.records = 0;
  }
}
