import { LIMITS, MIB } from '../../../join/limits';
import type { Problem } from '../../../join/problem';
import { BatchWriter } from '../../../kernel/batch';
import type { Split } from '../../split';
import type { Stretch } from '../../storage/stretch';
import { ColumnReader } from './cells/columnReader';
import { LeafReader } from './cells/leafReader';
import { explainFault, RecordTooLarge } from './faults';
import type { RowGroup } from './metadata';
import { FileWindow } from './pages/fileWindow';
import type { Field } from './schema';

const BATCH_BYTES = MIB / 4;
/** How far a column spells ahead of the rows, and all the columns together. */
const AHEAD_BYTES = { each: MIB / 32, all: 4 * MIB };
/** The less a wide table spells from each load of a page, the less memory and the more time it takes. */
const SHARE_PER_LOAD = { least: 1 / 20, most: 1 / 5, perSplitByte: 1 / (20 * MIB) };

/** Some of a row group's rows, or all of them. */
export interface RowRange extends RowGroup {
  from: number;
  to: number;
}

export interface ParquetSplit extends Split {
  name: string;
  file: Stretch;
  /** One for each column of the table. Where it is left out, the column is NULL. */
  fields: (Field | undefined)[];
  ranges: RowRange[];
  /** The size that splits were asked to have, which follows a thread's share of the memory. */
  splitBytes: number;
}

/** Returns the split's fault, if it has one, since a file that was changed meanwhile looks like damage from here. */
export function* readParquetSplit(split: ParquetSplit): Generator<Uint8Array, Problem | undefined> {
  const file = new FileWindow(split.file);
  const writer = new BatchWriter();
  let columns: (ColumnReader | undefined)[] = [];
  const closeColumns = (): void => columns.forEach((column) => column?.close());
  try {
    for (const range of split.ranges) {
      closeColumns();
      columns = openColumns(file, split, range);
      for (let left = range.to - range.from; left > 0;) {
        left -= addRecords(columns, left, writer);
        if (writer.length >= BATCH_BYTES) yield writer.take();
      }
      const hasMore = range.to === range.rows && columns.some((column) => column && !column.hasEnded);
      if (hasMore) throw new Error('a column has more values than rows');
    }
  } catch (error) {
    return explainFault(error, split.name).problem;
  } finally {
    closeColumns();
    file.close();
  }
  if (writer.length > 0) yield writer.take();
  return undefined;
}

function openColumns(file: FileWindow, { fields, splitBytes }: ParquetSplit, { chunks, from, to }: RowRange) {
  const { least, most, perSplitByte } = SHARE_PER_LOAD;
  const allowance = {
    columns: fields.filter(Boolean).length,
    heldBytes: 0,
    sharePerLoad: Math.max(least, Math.min(most, splitBytes * perSplitByte)),
    aheadBytes: Math.min(AHEAD_BYTES.each, Math.ceil(AHEAD_BYTES.all / fields.length)),
  };
  return fields.map((field) => {
    if (!field) return undefined;
    const openLeaves = () => field.leaves.map((leaf) => new LeafReader(file, chunks[leaf.index]!, leaf, from));
    return new ColumnReader(field, openLeaves, to - from, allowance);
  });
}

/** Returns how many were added before the batch was full. */
function addRecords(columns: (ColumnReader | undefined)[], most: number, writer: BatchWriter): number {
  let count = 0;
  for (; count < most && writer.length < BATCH_BYTES; count++) {
    writer.beginRecord();
    const limit = writer.length + LIMITS.recordBytes;
    for (const column of columns) {
      if (column) column.addCell(writer);
      else writer.addNulls();
      if (writer.length > limit) throw new RecordTooLarge();
    }
    writer.endRecord();
  }
  return count;
}
