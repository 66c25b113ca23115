import { SPACES } from '../join/description';
import { LIMITS } from '../join/limits';
import type { BatchReader } from './batch';
import type { Batch, Handle } from './exports';
import type { Kernel } from './kernel';
import { countOf, readRecord, recordsIn } from './sorting';

export interface Dialect {
  /** Any text, `SPACES`, or empty for a single column. */
  delimiter: string;
  quote: boolean;
  /** A backslash escapes the character after it, as in MySQL's files. */
  escapes?: boolean;
  /** A space after a delimiter belongs to the delimiter. */
  spaced: boolean;
  /** `\N` without quotes is a NULL. Left out, it is so where there are escapes. */
  marksNulls?: boolean;
}

/** What rows are held to. */
export interface Shape {
  width: number;
  /** How many empty cells past the last column a row may have as a matter of course. */
  spareCells: number;
  /** Whether a row with more of them loses them, or counts as too long. */
  dropsOverhang: boolean;
}

/** Each record keeps the cells that it has. */
const ANY_SHAPE: Shape = { width: 0, spareCells: 0, dropsOverhang: true };

const FAULTS = ['unclosedQuote', 'textAfterQuote', 'tooManyColumns', 'recordTooLong'] as const;
/** In the order of `Scanned` in assembly/scanner.ts. */
const OUTCOMES = ['record', 'short', 'overhanging', 'long', 'blank', 'end', 'incomplete', ...FAULTS] as const;

export type Scanned = (typeof OUTCOMES)[number];
export type ScanFault = (typeof FAULTS)[number];

export const isFault = (scanned: Scanned): scanned is ScanFault => FAULTS.includes(scanned as ScanFault);

/** Scans one stretch of delimited text that is in the kernel. `isLast` says that no more follows. */
export class Scanner {
  private readonly batch: Batch;

  constructor(
    private readonly kernel: Kernel,
    private readonly text: Handle,
    isLast: boolean,
    { delimiter, quote, escapes = false, spaced, marksNulls = escapes }: Dialect,
    { width, spareCells, dropsOverhang } = ANY_SHAPE,
  ) {
    const { exports } = kernel;
    const separator = kernel.load(Buffer.from(delimiter === SPACES ? ' ' : delimiter));
    exports.setDialect(separator, delimiter === SPACES, quote, escapes, spaced, marksNulls);
    exports.setShape(width, spareCells, dropsOverhang, LIMITS.columns, LIMITS.recordBytes);
    this.batch = exports.beginText(text, isLast);
  }

  moveTo(offset: number, line: number): void {
    this.kernel.exports.moveTo(offset, line);
  }

  /** Goes on until a record is anything but ordinary, or `most` have been. */
  scan(most = -1): Scanned {
    return OUTCOMES[this.kernel.exports.scan(most)]!;
  }

  /** The records since the last batch was taken. It is good until the next scan. */
  takeBatch(): Buffer {
    const batch = this.kernel.view(this.batch);
    this.kernel.exports.clear(this.batch);
    return batch;
  }

  /** The last few of those. */
  lastRecords(most: number): BatchReader[] {
    const records = recordsIn(this.kernel, this.batch, this.counts.records);
    const count = countOf(this.kernel, records);
    const first = Math.max(0, count - most);
    return Array.from({ length: count - first }, (_, n) => readRecord(this.kernel, records, first + n).reader);
  }

  /** Where the next record starts. */
  get next(): { offset: number; line: number } {
    const { cursor, line } = this.kernel.exports;
    return { offset: cursor.value, line: line.value };
  }

  /** The record last scanned. After a fault in quotes, its line is where they opened. */
  get last(): { offset: number; line: number; cells: number; endsEmpty: boolean } {
    const { recordStart, recordLine, cellCount, endsEmpty } = this.kernel.exports;
    return { offset: recordStart.value, line: recordLine.value, cells: cellCount.value, endsEmpty: !!endsEmpty.value };
  }

  get counts() {
    const { records, emptyEnds, quotedCells, spacedCells, tightCells, tightQuotes } = this.kernel.exports;
    return {
      records: records.value,
      emptyEnds: emptyEnds.value,
      quotedCells: quotedCells.value,
      spacedCells: spacedCells.value,
      tightCells: tightCells.value,
      tightQuotes: tightQuotes.value,
    };
  }

  /** The text that has been scanned, from an offset on. */
  textFrom(offset: number): Buffer {
    return this.kernel.view(this.text).subarray(offset, this.next.offset);
  }
}
