import type { Cell } from '../join/keys';
import { readSplit } from './split';
import { CHUNK_BYTES, type Reading, type ReadReport, type Table } from './table';

/** One pass over a table on this thread, as cells. */
export class CellReading {
  private readonly spare: Uint8Array[] = [];
  private readonly reading: Reading;

  constructor(private readonly table: Table) {
    const borrow = (): Uint8Array => this.spare.pop() ?? Buffer.allocUnsafe(3 * CHUNK_BYTES);
    this.reading = table.read({ splitBytes: CHUNK_BYTES, borrow });
  }

  /** `onRead` is told the share of the table that has been read. */
  async *batches(onRead?: (done: number) => Promise<void> | void): AsyncGenerator<Cell[][]> {
    for await (const { split, settle } of this.reading.cuts()) {
      const rows: Cell[][] = [];
      await settle(readSplit(split, { add: (record) => rows.push(record.cells()) }));
      this.spare.push(split.home);
      await onRead?.(split.bytesRead / this.table.info.bytes);
      yield rows;
    }
  }

  report(): ReadReport {
    return this.reading.report();
  }
}
