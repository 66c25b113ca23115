import type { Side } from '../../join/description';
import { MIB } from '../../join/limits';
import { claim, copy, heap } from '../heap';
import type { Toolkit } from '../threads/operations';
import { bodyEnd, HEADER, keyEnd, keyStart } from './entry';

/** Keys in a run's index are cut to this. They only choose where ranges start. */
const INDEX_KEY_BYTES = 128;
/** Blocks are stored several at a time, but a run in enough parts to be spread over the spill files. */
const MOST_WRITE_BYTES = MIB / 4;
const WRITES_PER_SPLIT = 16;

export interface Blocks {
  /** The tag: all that a reducer has to tell the two inputs apart. */
  side: Side;
  /** The row that its entries count theirs from. */
  firstRow: number;
  addresses: number[];
  lengths: number[];
}

/** Entries in order, in blocks. */
export interface SortedRun extends Blocks {
  /** One for each block, with a character for each byte, so that they compare as the bytes do. */
  firstKeys: string[];
  spilledRecords: number;
}

export const bytesIn = (runs: Blocks[]): number =>
  runs.reduce((sum, { lengths }) => lengths.reduce((bytes, length) => bytes + length, sum), 0);

export const largestBlock = ({ lengths }: Blocks): number => lengths.reduce((most, next) => Math.max(most, next), 0);

/** Writes one run. Entries must come in order, and a block must be ended when it is full. */
export class RunWriter {
  private readonly run: SortedRun;
  /** In the heap: the blocks that are not yet stored, and the one that is being filled. */
  private readonly start: number = 0;
  private blockStart = 0;
  private end = 0;
  private readonly blockBytes: number = 0;
  private readonly writeBytes: number = 0;
  private records = 0;

  constructor(
    private readonly toolkit: Toolkit,
    side: Side,
    largestEntry: number,
  ) {
    this.run = { side, firstRow: 0, addresses: [], lengths: [], firstKeys: [], spilledRecords: 0 };
    this.blockBytes = toolkit.plan.blockBytes;
    this.writeBytes = Math.min(MOST_WRITE_BYTES, Math.floor(toolkit.plan.splitBytes / WRITES_PER_SPLIT));
    this.start = this.blockStart = this.end = claim(this.writeBytes + this.blockBytes + largestEntry);
  }

  /** A block ends with the entry that fills it, so it is a little over its size. */
  get isBlockFull(): boolean {
    return this.end - this.blockStart >= this.blockBytes;
  }

  add(body: number, shape: number, row: number, line: number): void {
    const { view } = heap;
    const { end } = this;
    view.setInt32(end + HEADER.shape, shape, true);
    view.setInt32(end + HEADER.row, row, true);
    view.setInt32(end + HEADER.line, line, true);
    this.end = copy(body, bodyEnd(view, body, shape), end + HEADER.bytes);
    this.records++;
  }

  /** `along` is how far through the key order the run has come, from 0 to 1. */
  endBlock(along: number): void {
    const { run, blockStart, end } = this;
    const shape = heap.view.getInt32(blockStart, true);
    const key = keyStart(blockStart + HEADER.bytes, shape);
    run.firstKeys.push(
      heap.bytes.toString('latin1', key, Math.min(keyEnd(heap.view, key, shape), key + INDEX_KEY_BYTES)),
    );
    run.lengths.push(end - blockStart);
    this.blockStart = end;
    if (end - this.start >= this.writeBytes) this.flush(along);
  }

  finish(along: number): SortedRun {
    if (this.end > this.blockStart) this.endBlock(along);
    if (this.end > this.start) this.flush(along);
    return this.run;
  }

  private flush(along: number): void {
    const { store } = this.toolkit;
    const { addresses, lengths } = this.run;
    const { address } = store.put(heap.bytes.subarray(this.start, this.end), along);
    for (let at = address; addresses.length < lengths.length; at += lengths[addresses.length - 1]!) addresses.push(at);
    if (store.isSpilled(address)) this.run.spilledRecords += this.records;
    this.blockStart = this.end = this.start;
    this.records = 0;
  }
}
