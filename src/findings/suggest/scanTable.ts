import { pause } from '../../engine/runtime/task';
import { JoinError, wasCancelled } from '../../join/problem';
import { BatchWriter } from '../../kernel/batch';
import { CellReading } from '../../tables/cellReading';
import type { Table } from '../../tables/table';
import { keyHasher, type Reading } from './hashKeys';

/** How many cells of a table are read: when a key is wanted, and when another would only be worth a mention. */
export const READ_CELLS = { toGuess: 40e6, aside: 4e6 };
/** Long cells count as several. */
const BYTES_PER_CELL = 16;
/** A workbook or JSON takes about this many times as long to read. */
const SLOW_FORMAT = 10;

export interface ScanOptions {
  cells: number;
  signal?: AbortSignal;
}

export interface Scanned {
  rows: number;
  isWhole: boolean;
}

/** A suggestion is not worth bringing a whole table across the network. */
export const isRemote = ({ info }: Table): boolean =>
  info.format === 'mysql' || info.format === 'postgres' || !!info.isInPlace;

/** Shows `visit` the hashes of each key, batch by batch, from the top of a table to its end or to the limit. */
export async function scanTable(
  table: Table,
  keys: Reading[][],
  { cells, signal }: ScanOptions,
  visit: (hashes: Float64Array, key: number) => void,
): Promise<Scanned> {
  const { format, columns } = table.info;
  const limit = format === 'xlsx' || format === 'json' ? cells / SLOW_FORMAT : cells;
  const hashesIn = keyHasher(keys);
  let rows = 0;
  let bytes = 0;
  const take = (batch: Uint8Array): void => {
    const hashes = hashesIn(batch);
    hashes.forEach(visit);
    rows += hashes[0]!.length;
    bytes += batch.length;
  };

  if (!isRemote(table)) {
    try {
      for await (const batch of new CellReading(table).packedBatches()) {
        if (Math.max(rows * Math.max(columns.length, keys.length), bytes / BYTES_PER_CELL) >= limit) {
          return { rows, isWhole: false };
        }
        take(batch);
        await pause({ signal });
      }
      return { rows, isWhole: true };
    } catch (error) {
      // A fault further down is for the join to report.
      if (!(error instanceof JoinError) || wasCancelled(error)) throw error;
    }
  }
  if (rows === 0) take(packedSample(table));
  return { rows, isWhole: false };
}

function packedSample({ sample, info }: Table): Uint8Array {
  const writer = new BatchWriter();
  for (const row of sample) writer.addRecord(row, info.columns.length);
  return writer.take();
}
