// What the tables of all the databases share: each is a query whose answer comes in batches.
import { headerNames } from '../../join/columns/columns';
import type { ColumnType } from '../../join/columns/columnTypes';
import type { TableFormat } from '../../join/inputs/formats';
import type { Cell } from '../../join/keys/keys';
import { LIMITS, MIB } from '../../join/limits';
import type { Form } from '../../join/inputs/preview';
import { JoinError } from '../../join/problem';
import { BatchWriter, rowsIn } from '../../kernel/batch';
import { message } from '../../messages';
import { batchCut } from '../packRows';
import { settledDraft } from '../shape/namedTable';
import { describeTable, sampleRows } from '../shape/sample';
import type { Draft, ForeignKeys } from '../table';

/** The most bytes that the sample holds, and the most characters that it asks for of one cell. */
export const SAMPLED = { bytes: 4 * MIB, cellLength: 1024 };

export interface Batch {
  /** Good until the next is asked for. */
  records: Uint8Array;
  count: number;
}

export const recordTooLarge = (file: string): JoinError =>
  new JoinError(message('recordTooLarge', { file, mebibytes: LIMITS.recordBytes / MIB }));

/** Gathers the rows of an answer into batches of about one size. */
export class Batcher {
  readonly writer = new BatchWriter();
  count = 0;

  constructor(
    readonly name: string,
    private readonly batchBytes: number,
  ) {}

  /** Takes the size that the writer gave for a record, and says whether the batch is now full. */
  counted(recordBytes: number): boolean {
    if (recordBytes > LIMITS.recordBytes) throw recordTooLarge(this.name);
    this.count++;
    return this.writer.length >= this.batchBytes;
  }

  take(): Batch {
    const batch = { records: this.writer.take(), count: this.count };
    this.count = 0;
    return batch;
  }
}

export interface Sampled {
  sample: Cell[][];
  rows: number;
  bytes: number;
  /** The table has no more rows than those. */
  isWhole: boolean;
}

/** The rows past the sample's room are still taken, since a query cannot be left half read. */
export async function sampleOf(
  name: string,
  width: number,
  firstRows: (limit: number, into: Batcher) => AsyncIterable<Batch>,
): Promise<Sampled> {
  if (width === 0) throw new JoinError(message('emptyFile', { file: name }));
  const limit = sampleRows(width);
  const sample: Cell[][] = [];
  let [rows, bytes] = [0, 0];
  for await (const { records, count } of firstRows(limit, new Batcher(name, MIB / 4))) {
    if (bytes < SAMPLED.bytes) for (const row of rowsIn(records)) sample.push(row);
    rows += count;
    bytes += records.length;
  }
  return { sample, rows, bytes, isWhole: rows < limit };
}

interface DatabaseTable {
  name: string;
  format: TableFormat;
  form?: Form;
  names: string[];
  types: ColumnType[];
  foreignKeys?: ForeignKeys;
  sampled: Sampled;
  /** The database's estimate. Either may be out of date, or 0 where it has none. */
  size: { rows: number; bytes: number };
  /** The columns that are not wanted may be NULL. */
  everyRow: (isWanted: (column: number) => boolean, into: Batcher) => AsyncIterable<Batch>;
}

export function databaseDraft(table: DatabaseTable): Draft {
  const { name, format, form = {}, types, foreignKeys, sampled, size, everyRow } = table;
  const { sample, isWhole } = sampled;
  const bytes = Math.max(1, size.bytes, sampled.bytes);
  const estimate = size.rows >= sampled.rows ? size.rows : (sampled.rows * size.bytes) / sampled.bytes;
  const rows = isWhole ? sampled.rows : estimate;
  const heading = { columns: headerNames(table.names), hasHeader: true, types, sample };
  const info = describeTable({ name, files: [{ name, size: bytes }] }, format, form, heading);
  return settledDraft({
    info: { ...info, alias: form.table, isSizeUnknown: rows < sampled.rows },
    sample,
    foreignKeys,
    wantsBom: false,
    read: ({ columns, splitBytes, borrow }) => ({
      async *cuts() {
        const isWanted = (column: number): boolean => columns?.includes(column) ?? true;
        let read = 0;
        for await (const { records, count } of everyRow(isWanted, new Batcher(name, splitBytes))) {
          yield batchCut(records, borrow, { bytesRead: Math.round(bytes * Math.min(1, (read += count) / rows)) });
        }
      },
      report: () => ({ blankRows: 0, findings: [] }),
    }),
  });
}
