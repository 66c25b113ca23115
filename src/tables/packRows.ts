import type { Cell } from '../join/keys';
import { LIMITS, MIB } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { tooLarge, type ByteSource } from './byteSource';
import { BatchBuilder } from './records';
import type { OnSplit, Source } from './table';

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

/** Packs the rows of each file into splits, for the formats that arrive as strings. */
export async function packRows(
  { name, files }: Source,
  rowsOf: (file: ByteSource) => AsyncIterable<RowChunk>,
  splitBytes: number,
  onSplit: OnSplit,
): Promise<void> {
  const batch = new BatchBuilder();
  let packedBytes = 0;
  let bytesBefore = 0;
  for (const file of files) {
    const flush = async (done: number): Promise<void> => {
      // Shared strings, dictionaries and missing fields let a small file stand for a huge table.
      if ((packedBytes += batch.size) > LIMITS.inputBytes) throw tooLarge(name);
      if (batch.size > 0) await onSplit(batch.take(file.part), bytesBefore + done * file.size);
    };
    for await (const { rows, done } of rowsOf(file)) {
      for (const row of rows) {
        pack(batch, row, file);
        if (batch.size >= splitBytes) await flush(done);
      }
    }
    await flush(1);
    bytesBefore += file.size;
  }
}

function pack(batch: BatchBuilder, { line, cells }: CellRow, file: ByteSource): void {
  batch.beginRecord(line);
  const limit = batch.size + cells.length + LIMITS.recordBytes;
  for (const cell of cells) {
    if (typeof cell === 'string') batch.addText(cell);
    else batch.addNull();
    if (batch.size > limit) {
      throw new JoinError(message('recordTooLarge', { file: file.name, line, mebibytes: LIMITS.recordBytes / MIB }));
    }
  }
}
