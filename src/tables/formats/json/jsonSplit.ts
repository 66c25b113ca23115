import { isUtf8 } from 'node:buffer';
import { MIB } from '../../../join/limits';
import { BatchWriter, viewOf } from '../../../kernel/batch';
import type { Split } from '../../split';
import type { Stretch } from '../../storage/stretch';
import { HeldStretch } from './heldStretch';
import { readSurveySplit, type SurveySplit } from './linesSurvey';
import type { Reach } from './nested';
import { LineCounter, RecordScanner } from './recordScanner';
import { cellAt, hasEscape, JsonFault, kindOf, OPEN_OBJECT } from './tokens';

const BATCH_BYTES = MIB / 4;

/** Whole records that were checked when the table was opened, with whatever stands between them. */
export interface JsonSplit extends Split {
  stretch: Stretch;
  /** The field of each of the table's `width` columns, and then those that are only met on the way to one. */
  fields: { names: string[]; width: number; reach: Reach };
  /** The columns to decode. Left out, all are. */
  columns?: number[];
}

export function* readJsonSplit(split: JsonSplit | SurveySplit): Generator<Uint8Array, unknown> {
  return 'survey' in split ? readSurveySplit(split) : yield* readRecords(split);
}

/** Returns the number of records, or nothing if the text is no longer what was checked. */
function* readRecords({ stretch, fields, columns }: JsonSplit): Generator<Uint8Array, number | undefined> {
  const held = new HeldStretch(stretch);
  try {
    if (!isUtf8(held.bytes)) return undefined;
    const packer = new RecordPacker(held.bytes, fields, columns);
    while (packer.fillBatch()) yield packer.writer.take();
    return packer.records;
  } catch (error) {
    if (error instanceof JsonFault) return undefined;
    throw error;
  } finally {
    held.release();
  }
}

class RecordPacker {
  readonly writer = new BatchWriter();
  records = 0;
  private at = 0;
  private readonly view: DataView;
  private readonly scanner: RecordScanner;
  private readonly lines: LineCounter;
  private readonly width: number;
  private readonly isNeeded: Uint8Array;
  /** The record's needed fields, in the order of their columns. */
  private readonly chosen: number[] = [];

  constructor(
    private readonly bytes: Buffer,
    { names, width, reach }: JsonSplit['fields'],
    columns?: number[],
  ) {
    this.view = viewOf(bytes);
    this.scanner = new RecordScanner(reach, names);
    this.width = width;
    this.lines = new LineCounter(bytes);
    this.isNeeded = new Uint8Array(names.length).fill(columns ? 0 : 1, 0, width);
    for (const column of columns ?? []) this.isNeeded[column] = 1;
  }

  /** False when no record is left. */
  fillBatch(): boolean {
    const { bytes, scanner, writer } = this;
    while (writer.length < BATCH_BYTES) {
      let start = this.at;
      while (start < bytes.length && bytes[start] !== OPEN_OBJECT) start++;
      if (start === bytes.length) break;
      this.at = scanner.scan(bytes, start);
      if (scanner.names.length > this.isNeeded.length) throw new JsonFault(start);
      this.pack(this.lines.lineAt(start));
      this.records++;
    }
    return writer.length > 0;
  }

  /** The work grows with the record's own fields, however wide the table is. */
  private pack(line: number): void {
    const { writer, chosen } = this;
    const { columns, starts, ends } = this.scanner;
    const count = this.chooseFields();
    writer.beginRecord(line);
    let written = 0;
    for (let next = 0; next < count; next++) {
      const field = chosen[next]!;
      const column = columns[field]!;
      if (column < written) throw new JsonFault(starts[field]!);
      if (column > written) writer.addNulls(column - written);
      this.addValue(starts[field]!, ends[field]!);
      written = column + 1;
    }
    if (written < this.width) writer.addNulls(this.width - written);
    writer.endRecord();
  }

  private chooseFields(): number {
    const { chosen, isNeeded } = this;
    const { columns, count } = this.scanner;
    let taken = 0;
    let isInOrder = true;
    for (let field = 0; field < count; field++) {
      if (!isNeeded[columns[field]!]) continue;
      if (taken > 0 && columns[field]! < columns[chosen[taken - 1]!]!) isInOrder = false;
      chosen[taken++] = field;
    }
    if (!isInOrder) {
      chosen.length = taken;
      chosen.sort((a, b) => columns[a]! - columns[b]!);
    }
    return taken;
  }

  private addValue(start: number, end: number): void {
    const { bytes, view, writer } = this;
    const kind = kindOf(bytes[start]!);
    if (kind === 'null') writer.addNulls();
    else if (kind === 'number' || kind === 'boolean') writer.addBytes(view, start, end);
    else if (kind === 'string' && !hasEscape(bytes, start, end)) writer.addBytes(view, start + 1, end - 1);
    else writer.addText(cellAt(bytes, start, end)!);
  }
}
