import type { ColumnType } from '../join/columns/columnTypes';
import type { ColumnRef, Input, Quoting } from '../join/description';
import type { Side } from '../join/sides';
import type { Cell } from '../join/keys/keys';
import type { Finding, Problem } from '../join/problem';
import type { TableInfo } from '../join/inputs/preview';
import type { ByteSource } from './storage/byteSource';
import type { Dialect, Shape } from '../kernel/scanner';
import type { Cut, ReadSplits } from './split';

/** A source of records, whatever its format. */
export interface Table {
  info: TableInfo;
  /** The first records, for suggesting keys. */
  sample: Cell[][];
  /** The file that each of those came from, where the input has several. */
  sampleParts?: (string | undefined)[];
  /** The source would not open in Excel as plain UTF-8, so a saved result should carry a byte-order mark. */
  wantsBom: boolean;
  foreignKeys?: ForeignKeys;
  /** The join is of this table with itself. */
  isSameAsOther?: boolean;
  /** Set when the key names no column and the way that the source was read may be why. */
  keyProblem?: Problem;
  /** For delimited text, what Hadoop's reader must know to read it the same way. Left out, it cannot. */
  layout?: TextLayout;
  read(options: ReadOptions): Reading;
}

/** What a database declares of one of its tables. A table's id is the same in all the inputs that it is. */
export interface ForeignKeys {
  id: string;
  /** Each pairs some of this table's columns with another's, by their places. */
  keys: { target: string; parts: { from: number; to: number }[] }[];
}

export interface TextLayout {
  dialect: Dialect;
  /** As the sample shows it. Left out, no row has empty cells past the last column. */
  shape?: Shape;
  /** Only the rest of the text can show whether it has quoting. */
  isQuotingInDoubt?: boolean;
  encoding: string;
  /** The lines that the user skips at the top of each file. */
  skip: number;
  header?: { cells: string[]; linesAbove: number; titles: number };
  /** No cell can hold a line break. */
  isOneRecordPerLine: boolean;
}

/** How much is read at a time, and so about how far a split may pass its size. */
export const CHUNK_BYTES = 1024 * 1024;

export interface ReadOptions {
  splitBytes: number;
  /** The columns that are needed. A format may leave the others NULL. Left out, all are. */
  columns?: number[];
  /** Lends a buffer of at least this size to build a split in, which any thread can reach. */
  borrow: (bytes: number) => Uint8Array;
  /** With this, rows with too many cells are set aside. Without it they stop the join. */
  onReject?: (reject: Reject) => void;
}

/** One pass over a table. */
export interface Reading {
  /** Every record in order, one split for about each `splitBytes`. */
  cuts(): AsyncIterable<Cut>;
  /** For when every split has been settled. */
  report(): ReadReport;
}

export interface ReadReport {
  blankRows: number;
  findings: Finding[];
  /** For delimited text: whether it turned out to have quoting. */
  quote?: Quoting;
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
  /** Other columns that the join names, of any input and perhaps after its name. They may lie inside nested objects. */
  chosenRefs?: ColumnRef[];
  readSplits?: ReadSplits;
}

/** A table but for its header, which depends on the other input too. */
export interface Draft {
  /** The first rows, header and all. */
  rows: string[][];
  finish(otherRows: () => string[][]): Table;
}

/** A result, for the formats that are written from cells and not from bytes. */
export interface ResultTable {
  /** The file that it is bound for. */
  file: string;
  names: string[];
  header: boolean;
  /** Every cell that is not NULL is spelt as its column's type says, and fits it. For xlsx, as its source spelt it. */
  types: ColumnType[];
  rowCount: number;
  batches(): AsyncIterable<Cell[][]>;
}
