import type { ResultColumn } from '../join/columns';
import type { Both } from '../join/description';
import { isMatched, nthPairing, rowCount, type Rule } from '../join/joinTypes';
import { ByteArena } from '../tables/bytes';
import { DelimitedEncoder } from '../tables/delimited/encoder';
import { RecordEncoder } from '../tables/records';
import type { RowEncoder } from '../tables/table';
import { PlainRows } from './plainRows';
import { HeapBlocks, RecordCursor } from './recordCursor';
import { layoutIndex, RowAssembler } from './rowAssembler';
import { SegmentReader, type Places, type Segment } from './segment';
import type { Toolkit } from './threads/operations';

const STEPS = 32;

/** How rows are laid out and encoded. */
export interface RowFormat {
  widths: Both<number>;
  keyColumns: Both<number[]>;
  columns: ResultColumn[];
  /** Without one, rows are records. */
  delimiter?: string;
}

/** Some of a segment's rows. A stretch may start and end inside a group, so that threads can share a hot key. */
export interface RowsRequest {
  segment: Segment;
  from: number;
  to: number;
  rule: Rule;
  /** Without one, each value is a row that is already encoded. */
  format?: RowFormat;
}

export interface ReduceRequest extends RowsRequest {
  /** A buffer to write in. */
  home: Uint8Array;
}

/** The reducer: it steps through the rows that a rule makes of key groups, reading each record as it is needed. */
export class Reducer {
  readonly left: RecordCursor;
  readonly right: RecordCursor;
  /** The row that it stands on, and that row's record of each side, or -1. */
  row = -1;
  leftN = -1;
  rightN = -1;
  private readonly to: number = 0;
  private readonly reader: SegmentReader;
  private readonly rule: Rule;
  private readonly places: Places;
  private readonly rows?: { assembler: RowAssembler; encoder: RowEncoder };
  private readonly plain?: PlainRows;
  private group = -1;
  private matched = false;
  /** The group's first row that is past its end, its left records that make rows, and the partners of each. */
  private groupEnd = 0;
  private lefts = 0;
  private partners = 0;

  constructor(
    { store }: Toolkit,
    request: RowsRequest,
    private readonly output: ByteArena,
  ) {
    const { segment, from, format } = request;
    this.reader = new SegmentReader(store, segment);
    this.rule = request.rule;
    this.places = this.reader.places;
    // Whole numbers that come from a division are still floats to V8, and would slow every use of their fields.
    this.row = Math.floor(from - 1);
    this.to = Math.floor(request.to);
    const blocks = new HeapBlocks(store, this.reader);
    this.left = new RecordCursor('left', format?.widths.left ?? 0, blocks);
    this.right = new RecordCursor('right', format?.widths.right ?? 0, blocks);
    this.rows = format && {
      assembler: new RowAssembler(format.columns, { left: this.left.record, right: this.right.record }),
      encoder:
        format.delimiter === undefined ? new RecordEncoder(output) : new DelimitedEncoder(format.delimiter, output),
    };
    if (format?.delimiter === ',') this.plain = new PlainRows(format, this.rows!.assembler.layouts, this, output);
  }

  /** Writes rows until they are all done, or the output is full. */
  writeUpTo(fullBytes: number): void {
    const { plain, output } = this;
    while (this.row + 1 < this.to && output.length < fullBytes) {
      if (plain === undefined) this.step();
      else if (this.writePlain(plain)) {
        if (plain.isFull) plain.flush();
        continue;
      }
      plain?.flush();
      this.encode();
    }
    plain?.flush();
  }

  /** Writes a few rows, or stops on one that is not plain and says no. See `SegmentWriter.take`. */
  private writePlain(plain: PlainRows): boolean {
    for (let n = 0; n < STEPS && !plain.isFull && this.step(); n++) {
      const hasLeft = this.leftN >= 0;
      const hasRight = this.rightN >= 0;
      if (!plain.write(layoutIndex(hasLeft, hasRight, this.matched), hasLeft, hasRight)) return false;
    }
    return true;
  }

  /** Goes to the next row, if there is one. */
  step(): boolean {
    if (this.row + 1 >= this.to) return false;
    if (++this.row >= this.groupEnd) this.enterGroup();
    else this.nextPairing();
    const { leftN, rightN, places, group } = this;
    if (leftN >= 0) this.left.moveTo(places, group, leftN);
    if (rightN >= 0) this.right.moveTo(places, group, rightN);
    return true;
  }

  /** Writes the row that it stands on. */
  encode(): void {
    const { left, right, leftN, rightN, rows } = this;
    if (leftN >= 0) left.load();
    if (rightN >= 0) right.load();
    if (rows === undefined) return this.output.append(left.record.source.view, left.record.start, left.record.end);
    const layout = rows.assembler.layout(leftN >= 0, rightN >= 0, this.matched);
    for (let n = 0; n < layout.length; n++) rows.encoder.addCells(layout[n]!.record, layout[n]!.from, layout[n]!.to);
    rows.encoder.endRow();
  }

  private enterGroup(): void {
    const { rule } = this;
    let size, start;
    do {
      size = this.reader.size(++this.group);
      start = this.groupEnd;
      this.groupEnd += rowCount(rule, size);
    } while (this.groupEnd <= this.row);
    this.matched = isMatched(size);
    this.lefts = this.matched || rule.unmatched.left ? size.left : 0;
    this.partners = this.matched && rule.matched === 'pairs' ? size.right : 0;
    this.leftN = this.lefts > 0 ? 0 : -1;
    this.rightN = this.lefts === 0 || this.partners > 0 ? 0 : -1;
    if (this.row === start) return;
    const { left, right } = nthPairing(rule, size, this.row - start);
    this.leftN = Math.floor(left ?? -1);
    this.rightN = Math.floor(right ?? -1);
  }

  /** The step from one `nthPairing` to the next, without its division. */
  private nextPairing(): void {
    if (this.partners > 0) {
      if (++this.rightN < this.partners) return;
      this.rightN = 0;
      this.leftN++;
    } else if (this.leftN < 0 || ++this.leftN === this.lefts) {
      this.leftN = -1;
      this.rightN++;
    }
  }
}

/** Encodes rows until they are all done or fill a split. `next` is the first that is not done. */
export function reduce(toolkit: Toolkit, request: ReduceRequest): { bytes: Uint8Array; next: number } {
  const output = new ByteArena(request.home);
  const reducer = new Reducer(toolkit, request, output);
  reducer.writeUpTo(toolkit.plan.splitBytes);
  return { bytes: output.content, next: reducer.row + 1 };
}
