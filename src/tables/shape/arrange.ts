import { BatchReader, BatchWriter, viewOf } from '../../kernel/batch';
import type { Arrangement, Cut, Split } from '../split';

/** Constants and NULLs can make a batch many times larger. */
const BATCH_BYTES = 512 * 1024;

/** The same cut, with its records laid out anew as they are read. */
export function arrangedCut(cut: Cut, arrangement: Arrangement, bytesBefore = 0): Cut {
  const arranged = (split: Split): Split => ({
    ...split,
    bytesRead: bytesBefore + split.bytesRead,
    arrangement: arrangement.map((from) =>
      typeof from === 'number' && split.arrangement ? split.arrangement[from]! : from,
    ),
  });
  return {
    ...cut,
    split: arranged(cut.split),
    async settle(notes) {
      const verdict = await cut.settle(notes);
      return typeof verdict === 'number' ? verdict : arranged(verdict);
    },
  };
}

/** A reader's batches with their cells arranged. Its notes pass through. */
export function* arrangedBatches(reading: Generator<Uint8Array>, arrangement: Arrangement): Generator<Uint8Array> {
  const writer = new BatchWriter();
  const sources = arrangement.map((from) => (typeof from === 'string' ? viewOf(Buffer.from(from)) : from));
  // Where each cell of the record lies. A NULL starts nowhere.
  const [starts, ends]: [number[], number[]] = [[], []];
  try {
    let next = reading.next();
    for (; !next.done; next = reading.next()) {
      const view = viewOf(next.value);
      for (const reader = new BatchReader(next.value); reader.nextRecord();) {
        for (let column = 0; reader.nextCell(); column++) {
          starts[column] = reader.isNull ? -1 : reader.start;
          ends[column] = reader.end;
        }
        writer.beginRecord(reader.line);
        for (const from of sources) {
          if (from === null || (typeof from === 'number' && starts[from]! < 0)) writer.addNulls();
          else if (typeof from === 'number') writer.addBytes(view, starts[from]!, ends[from]!);
          else writer.addBytes(from, 0, from.byteLength);
        }
        writer.endRecord();
        if (writer.length >= BATCH_BYTES) yield writer.take();
      }
    }
    if (writer.length > 0) yield writer.take();
    return next.value as unknown;
  } finally {
    reading.return(undefined);
  }
}
