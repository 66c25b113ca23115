// A split is a thread's unit of work, and usually one mapper's whole input. With a chosen number of mappers, a mapper
// may take several splits, and a split may have the records of several mappers.
import type { Side } from '../../join/sides';
import { recordsEnd } from '../../kernel/batch';
import type { Batch, Records } from '../../kernel/exports';
import type { Kernel } from '../../kernel/kernel';
import { countOf, noRecords } from '../../kernel/sorting';
import type { Split } from '../../tables/split';
import type { Volume } from './segment';

/** What every task that reads a split is told. */
export interface SplitTask {
  side: Side;
  split: Split;
  /** The split's place among those of both inputs. */
  n: number;
  /** The mapper of its first record, counted within its input, and the rows of the split at which the next ones start. */
  mapper: number;
  borders: number[];
}

/** Some records that one mapper took in, and what it did with them. */
export interface Intake {
  mapper: number;
  records: number;
  bytes: number;
  /** What it sent into the shuffle. */
  sent?: { records: number; bytes: number };
  /** What it can make rows of by itself. */
  volume?: Volume;
}

/** What every such task answers. */
export interface SplitOutcome {
  intakes: Intake[];
  /** What the split's reader noticed, for its table to make sense of. */
  notes: unknown;
}

/** Records in the kernel. They count their rows from `firstRow`, which counts from the split's first. */
export interface Loaded {
  records: Records;
  firstRow: number;
  intake: Intake;
}

/** About what sorting a record takes besides its own bytes. */
const SORTING_BYTES = 32;

/**
 * Gathers batches in the kernel, and yields their records whenever they take `room` bytes or their mapper has had
 * its last. After each yield the kernel keeps only what it had at the start.
 */
export function* buffered(kernel: Kernel, batches: Iterable<Uint8Array>, task: SplitTask, room: number) {
  const start = kernel.exports.mark();
  let open: Loaded | undefined;
  let [row, passed] = [0, 0];
  for (let rest of batches) {
    while (rest.length > 0) {
      while (task.borders[passed] === row) passed++;
      const border = task.borders[passed];
      const batch = border === undefined ? rest : rest.subarray(0, recordsEnd(rest, border - row));
      rest = rest.subarray(batch.length);

      const intake = open?.intake ?? { mapper: task.mapper + passed, records: 0, bytes: 0 };
      open ??= { records: noRecords(kernel, room / SORTING_BYTES), firstRow: row, intake };
      kernel.exports.addValues(open.records, kernel.load(batch) as Batch);
      intake.records = countOf(kernel, open.records);
      intake.bytes += batch.length;
      row = open.firstRow + intake.records;
      if (row !== border && intake.bytes + SORTING_BYTES * intake.records < room) continue;
      yield open;
      kernel.exports.rewind(start);
      open = undefined;
    }
  }
  if (open) yield open;
}
