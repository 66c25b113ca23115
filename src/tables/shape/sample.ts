import type { Schema } from '../../join/columns/columns';
import type { TableFormat } from '../../join/inputs/formats';
import type { Cell } from '../../join/keys/keys';
import type { Form, TableInfo } from '../../join/inputs/preview';
import { totalSize, type StoredPart } from '../storage/byteSource';

/** How much of a table is looked at before a run. */
export const SAMPLE = { rows: 20_000, cells: 200_000 };

const PREVIEW = { rows: 5, cellLength: 200 };

export const sampleRows = (width: number): number => Math.min(SAMPLE.rows, Math.ceil(SAMPLE.cells / width));

function previewCell(cell: Cell = null): Cell {
  return cell && cell.length > PREVIEW.cellLength ? `${cell.slice(0, PREVIEW.cellLength)}…` : cell;
}

export const firstRowsOf = (columns: string[], sample: Cell[][]): Cell[][] =>
  sample.slice(0, PREVIEW.rows).map((row) => columns.map((_, column) => previewCell(row[column])));

export function describeTable(
  { name, files }: { name: string; files: StoredPart[] },
  format: TableFormat,
  form: Form,
  { columns, hasHeader, types, sample }: Omit<Schema, 'name'> & { sample: Cell[][] },
): TableInfo {
  const packings = new Set(files.map(({ packing }) => packing));
  const archive = (['zip', 'zstd'] as const).find((packing) => packings.has(packing));
  return {
    name,
    columns,
    hasHeader,
    types,
    format,
    form: {
      ...form,
      ...files[0]?.chosen,
      ...(archive && { archive }),
      gzip: packings.has('gzip'),
      parts: files[0]?.part ? files.length : undefined,
    },
    bytes: totalSize(files),
    firstRows: firstRowsOf(columns, sample),
  };
}
