import type { Cell } from '../join/keys';
import type { Finding } from '../join/problem';
import type { TableInfo } from '../join/preview';
import type { RecordBatch } from './records';

/** A source of records, whatever its format. */
export interface Table {
  info: TableInfo;
  /** The first records, for suggesting keys. */
  sample: Cell[][];
  /** The source would not open in Excel as plain UTF-8, so a saved result should carry a byte-order mark. */
  wantsBom: boolean;
  /** Hands over every record in order, one batch for about each `splitBytes` of the source. */
  read(splitBytes: number, onSplit: (batch: RecordBatch, bytesRead: number) => Promise<void>): Promise<ReadReport>;
}

export interface ReadReport {
  blankRows: number;
  findings: Finding[];
}

/** Turns rows into the bytes of one output format. */
export interface RowEncoder {
  addCell(source: Uint8Array, start: number, end: number): void;
  addNull(): void;
  endRow(): void;
  readonly pendingBytes: number;
  take(): Uint8Array;
}
