import type { ColumnRef, Input, Job, Side } from '../join/description';
import type { Cell } from '../join/keys';
import type { Finding, Problem } from '../join/problem';
import type { TableInfo } from '../join/preview';
import type { ByteSource } from './byteSource';
import type { RecordBatch } from './records';

/** A source of records, whatever its format. */
export interface Table {
  info: TableInfo;
  /** The first records, for suggesting keys. */
  sample: Cell[][];
  /** The source would not open in Excel as plain UTF-8, so a saved result should carry a byte-order mark. */
  wantsBom: boolean;
  /** The columns whose cells are all JSON numbers, booleans, arrays or objects, to be written back as such. */
  jsonColumns?: boolean[];
  /** Set when the key names no column and the way that the source was read may be why. */
  keyProblem?: Problem;
  /** Hands over every record in order, one batch for about each `splitBytes` of the source. */
  read(splitBytes: number, onSplit: OnSplit, options?: Pick<Job, 'setAside'>): Promise<ReadReport>;
}

export type OnSplit = (batch: RecordBatch, bytesRead: number) => Promise<void>;

export interface ReadReport {
  blankRows: number;
  findings: Finding[];
  rejects?: Reject[];
}

/** A row that was set aside, as it stands in its file. */
export interface Reject {
  file: string;
  line: number;
  text: string;
}

/** What a format's reader is given: one file, or the files of a folder. */
export interface Source {
  side: Side;
  name: string;
  files: ByteSource[];
  input: Input;
  keyRefs: ColumnRef[];
}

/** A table but for its header, which depends on the other input too. */
export interface Draft {
  /** The first rows, header and all. */
  rows: string[][];
  finish(otherRows: string[][]): Table;
}

/** A result, for the formats that are written from cells and not from bytes. */
export interface ResultTable {
  /** The file that it is bound for. */
  file: string;
  names: string[];
  header: boolean;
  jsonColumns: boolean[];
  rowCount: number;
  batches(): AsyncIterable<Cell[][]>;
}

/** Turns rows into the bytes of one output format. */
export interface RowEncoder {
  addCell(source: Uint8Array, start: number, end: number): void;
  addNull(): void;
  addRow(cells: string[]): void;
  endRow(): void;
  readonly pendingBytes: number;
  take(): Uint8Array;
}
