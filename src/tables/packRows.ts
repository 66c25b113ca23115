import type { Cell } from '../join/keys/keys';
import { LIMITS, MIB } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { BatchWriter } from '../kernel/batch';
import { copyBytes } from '../kernel/kernel';
import type { StoredPart } from './storage/byteSource';
import type { Split, Cut } from './split';
import type { ReadOptions } from './table';

/** A record from a library. A hole in `cells` is a NULL. */
export interface CellRow {
  line?: number;
  cells: (Cell | undefined)[];
}

/** The next rows of a file, and the share of the file that has been read with them. */
export interface RowChunk<Row = CellRow> {
  rows: Row[];
  done: number;
}

export interface BatchSplit extends Split {
  batch: Uint8Array;
}

export function* readBatch({ batch }: BatchSplit): Generator<Uint8Array> {
  yield batch;
}

/** A split with a copy of some records, which know their own lines. */
export function batchCut(
  records: Uint8Array,
  borrow: ReadOptions['borrow'],
  place: Pick<Split, 'part' | 'bytesRead'>,
): Cut {
  const home = borrow(records.length);
  copyBytes(records, home);
  const split: BatchSplit = { format: 'batch', batch: home.subarray(0, records.length), home, ...place };
  return { split, settle: async () => 0 };
}

/** Packs the rows of each file into splits, for the formats that only one thread can read. */
export async function* packRows<Part extends StoredPart>(
  { files }: { files: Part[] },
  width: number,
  rowsOf: (file: Part) => AsyncIterable<RowChunk>,
  { splitBytes, borrow }: ReadOptions,
): AsyncGenerator<Cut> {
  const writer = new BatchWriter();
  let bytesBefore = 0;
  for (const file of files) {
    const cut = (done: number): Cut =>
      batchCut(writer.take(), borrow, { part: file.part, bytesRead: Math.round(bytesBefore + done * file.size) });
    for await (const { rows, done } of rowsOf(file)) {
      for (const { line, cells } of rows) {
        // Measured before it is written, since a workbook's cells may all be one long shared text.
        if (isTooLarge(cells)) {
          throw new JoinError(
            message('recordTooLarge', { file: file.name, line, mebibytes: LIMITS.recordBytes / MIB }),
          );
        }
        writer.addRecord(cells, width, line);
        if (writer.length >= splitBytes) yield cut(done);
      }
    }
    if (writer.length > 0) yield cut(1);
    bytesBefore += file.size;
  }
}

function isTooLarge(cells: CellRow['cells']): boolean {
  let bytes = 0;
  return cells.some((cell) => (bytes += cell ? Buffer.byteLength(cell) : 0) > LIMITS.recordBytes);
}
