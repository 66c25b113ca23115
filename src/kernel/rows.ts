import { both, SIDES, type Side } from '../join/sides';
import { BatchWriter } from './batch';
import type { Cell } from '../join/keys/keys';
import type { Handle, Records } from './exports';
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
const SPAN_NUMBERS = 6;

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

/** Five numbers for each block of rows: its layout, and the first and the count of its left and right records. */
export type Blocks = Uint32Array;

/** The layouts of a streamed record's rows, with partners and without. One that is left out makes no row. */
export interface StreamedRows {
  side: Side;
  matched?: number;
  /** It has one row however many its partners are, with none of their cells. */
  once: boolean;
  alone?: number;
}

/** As in assembly/rows.ts. */
const NO_ROW = -1;

/** The blocks for some of the rows that records make with the partners that they found in a hash table. */
export function blocksOf(kernel: Kernel, partners: Handle, rows: StreamedRows, from: number, to: number): Handle {
  const { side, matched = NO_ROW, once, alone = NO_ROW } = rows;
  return kernel.exports.blocksOf(partners, SOURCES.indexOf(side), matched, once, alone, from, to);
}

export interface Written {
  handle: Handle;
  bytes: Buffer;
  rows: number;
  /** A cell that needs quotes where there are none. */
  unquotable?: string;
}

/**
 * Writes rows until they are all done or pass `limit` bytes. It fetches only the records that they need.
 * `scattered` is a side whose records lie far apart in memory.
 */
export function writeRows(
  kernel: Kernel,
  blocks: Blocks | Handle,
  fetch: (side: Side, first: number, end: number) => Records,
  { constants, spans }: PackedLayouts,
  spelling: Spelling,
  limit: number,
  isNumbered = false,
  scattered?: Side,
): Written {
  const { exports } = kernel;
  if (spelling === 'batch') exports.setSpelling(AS_BATCH, false);
  else exports.setSpelling(spelling.delimiter.charCodeAt(0), spelling.canQuote);
  const layouts = kernel.load(Uint32Array.from(spans, (layout) => kernel.load(layout)));
  const loaded = typeof blocks === 'number' ? blocks : kernel.load(blocks);
  const { left, right } = both((side) => {
    const [first, end] = kernel.numbers(exports.narrowBlocks(loaded, SIDES.indexOf(side)));
    return fetch(side, first!, end!);
  });
  const output = exports.writeRows(
    loaded,
    left,
    right,
    layouts,
    kernel.load(constants),
    limit,
    isNumbered,
    SOURCES.indexOf(scattered ?? 'constants'),
  );
  const unquotable = kernel.view(exports.unquotableText()).toString() || undefined;
  return { handle: output, bytes: kernel.view(output), rows: exports.rowCount.value, unquotable };
}
