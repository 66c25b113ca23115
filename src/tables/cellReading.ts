import type { Cell } from '../join/keys/keys';
import { rowsIn } from '../kernel/batch';
import { openSplit } from './formats/splitReaders';
import { settled, type Cut, type Split } from './split';
import { CHUNK_BYTES, type Reading, type ReadReport, type Table } from './table';

/** Told the share of the table that has been read. */
type OnRead = (done: number) => Promise<void> | void;

/** One pass over a table on this thread. */
export class CellReading {
  private readonly reading: Reading;

  constructor(private readonly table: Table) {
    this.reading = table.read({ splitBytes: CHUNK_BYTES, borrow: (bytes) => Buffer.allocUnsafe(bytes) });
  }

  async *batches(onRead?: OnRead): AsyncGenerator<Cell[][]> {
    for await (const batch of this.packedBatches(onRead)) yield rowsIn(batch);
  }

  /** The same as bytes, each good until the next. See `BatchReader`. */
  async *packedBatches(onRead?: OnRead): AsyncGenerator<Uint8Array> {
    for await (const cut of this.reading.cuts()) {
      yield* batchesOf(cut);
      await onRead?.(cut.split.bytesRead / this.table.info.bytes);
    }
  }

  report(): ReadReport {
    return this.reading.report();
  }
}

async function* batchesOf(cut: Cut): AsyncGenerator<Uint8Array> {
  if (cut.isTentative) return yield* (await settled(cut, await readWhole(cut.split), readWhole)).copies;
  const batches = await openSplit(cut.split);
  yield* batches;
  await cut.settle(batches.notes);
}

async function readWhole(split: Split): Promise<{ copies: Uint8Array[]; notes: unknown }> {
  const batches = await openSplit(split);
  return { copies: Array.from(batches, (batch) => Buffer.from(batch)), notes: batches.notes };
}
