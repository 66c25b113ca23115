import { BatchWriter } from './batch';
import type { Cell } from '../join/keys/keys';
import type { BoundBlocks, Handle, Writer } from './exports';
import type { Kernel } from './kernel';

export type Spelling = { delimiter: string; canQuote: boolean } | 'batch';

/** As in assembly/spelling.ts. */
const AS_BATCH = -1;

/** The `index`th cell of a row's left or right record, or of the constants. */
export interface CellSource {
  source: (typeof SOURCES)[number];
  index: number;
}

/** As in assembly/rows.ts. */
const SOURCES = ['left', 'right', 'constants'] as const;
const SPAN_NUMBERS = 5;

/** Where each column's cell comes from, for each kind of row. */
export interface Layouts {
  kinds: CellSource[][];
  constants: Cell[];
}

/** The same, as the kernel takes it. */
export interface PackedLayouts {
  columns: number;
  /** One record. */
  constants: Uint8Array;
  spans: Uint32Array[];
}

export function packLayouts({ kinds, constants }: Layouts): PackedLayouts {
  const writer = new BatchWriter(64);
  writer.addRecord(constants, constants.length);
  return { columns: kinds[0]!.length, constants: Uint8Array.from(writer.take()), spans: kinds.map(spansOf) };
}

function spansOf(columns: CellSource[]): Uint32Array {
  const starts = [...columns.keys()].filter(
    (n) => columns[n]!.source !== columns[n - 1]?.source || columns[n]!.index !== columns[n - 1]!.index + 1,
  );
  const spans = new Uint32Array(SPAN_NUMBERS * starts.length);
  starts.forEach((start, n) => {
    const { source, index } = columns[start]!;
    spans.set([SOURCES.indexOf(source), index, (starts[n + 1] ?? columns.length) - start], SPAN_NUMBERS * n);
  });
  return spans;
}

export interface Written {
  handle: Handle;
  bytes: Buffer;
  rows: number;
  /** A cell that needs quotes where there are none. */
  unquotable?: string;
}

export interface RowForm {
  layouts: PackedLayouts;
  spelling: Spelling;
  /** Each row has a frame before it, whose line is the row of the record that it came from. */
  isNumbered?: boolean;
}

/** Writes rows of one form, some at a time. A kernel has one at a time. */
export class RowWriter {
  private readonly spans: Handle;
  private readonly constants: Handle;
  private readonly isNumbered: boolean;

  constructor(
    private readonly kernel: Kernel,
    { layouts, spelling, isNumbered = false }: RowForm,
  ) {
    if (spelling === 'batch') kernel.exports.setSpelling(AS_BATCH, false);
    else kernel.exports.setSpelling(spelling.delimiter.charCodeAt(0), spelling.canQuote);
    this.spans = kernel.load(Uint32Array.from(layouts.spans, (layout) => kernel.load(layout)));
    this.constants = kernel.load(layouts.constants);
    this.isNumbered = isNumbered;
  }

  /** The kernel's writer for the next rows, which takes them until they pass `limit` bytes. */
  begin(limit: number): Writer {
    return this.kernel.exports.newWriter(this.spans, this.constants, limit, this.isNumbered);
  }

  written(writer: Writer): Written {
    const { kernel } = this;
    const [output, rows] = kernel.fields(writer, 2) as [Handle, number];
    const unquotable = kernel.view(kernel.exports.unquotableText()).toString() || undefined;
    return { handle: output, bytes: kernel.view(output), rows, unquotable };
  }
}

export function writeRows(kernel: Kernel, blocks: BoundBlocks, form: RowForm, limit: number): Written {
  const rows = new RowWriter(kernel, form);
  const writer = rows.begin(limit);
  kernel.exports.writeBlocks(writer, blocks);
  return rows.written(writer);
}
