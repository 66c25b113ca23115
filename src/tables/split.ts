import type { FileFormat } from '../join/inputs/formats';
import type { Cell } from '../join/keys/keys';

/** For each column of a table, the column of a file's own records that fills it, or else the cell that does. */
export type Arrangement = (number | Cell)[];

/** Whole records, as plain data that any thread can read. Each format adds what its reader needs. */
export interface Split {
  /** Whose reader takes it. `batch` is for records that are already in one. */
  format: FileFormat | 'batch';
  /** The file that it came from, where the input is a folder. */
  part?: string;
  /** Set where its file's columns are not the table's. */
  arrangement?: Arrangement;
  /** How much of the input had been read with it. */
  bytesRead: number;
  /** The buffer that was borrowed for it, if any. */
  home?: Uint8Array;
}

/** Yields a split's records in batches, each good until the next. What it returns is for the split's `settle`. */
export type SplitReader<Own extends Split = Split, Notes = unknown> = (split: Own) => Generator<Uint8Array, Notes>;

/** Reads splits on other threads for their notes alone, and yields those in order. */
export type ReadSplits = (splits: Split[]) => AsyncIterable<unknown>;

/** Splits can be read at the same time, but are settled in order. */
export interface Cut {
  split: Split;
  /** Its records may turn out to be wrong, so they are of no use until it is settled. */
  isTentative?: boolean;
  /** Throws the split's fault, if it has one. Gives what must be added to its records' lines, or a split to read in its place. */
  settle(notes: unknown): Promise<number | Split>;
}

/** Settles a cut whose split has been read, and reads it again for as long as that is asked. */
export async function settled<Outcome extends { notes: unknown }>(
  cut: Cut,
  first: Outcome,
  read: (split: Split) => Promise<Outcome>,
): Promise<Outcome & { linesBefore: number }> {
  for (let outcome = first; ;) {
    const verdict = await cut.settle(outcome.notes);
    if (typeof verdict === 'number') return { ...outcome, linesBefore: verdict };
    outcome = await read(verdict);
  }
}

/** A split's batches. Once they have all been taken, it has the reader's notes. */
export class SplitBatches implements Iterable<Uint8Array> {
  notes: unknown;

  constructor(private readonly reading: Generator<Uint8Array>) {}

  *[Symbol.iterator](): Generator<Uint8Array> {
    this.notes = yield* this.reading;
  }

  /** Passes over the batches, and gives the notes. */
  skim(): unknown {
    for (const batches = this[Symbol.iterator](); !batches.next().done;);
    return this.notes;
  }
}
