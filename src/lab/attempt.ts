// What is found out about an answer. All of it is plain data, and of a size to be shown.
import type { Cell, Key } from '../join/keys/keys';
import type { SourceRecord } from '../join/run/run';
import type { Both, Side } from '../join/sides';
import type { Message } from '../messages';
import type { Variant } from '../messages/en';

/** How much of a large attempt is kept for showing. Its counts are always of the whole. */
export const SHOWN = { groups: 200, rows: 40, values: 60, cells: 200, remarks: 200, textLength: 400 };

export interface Mistake {
  kind: Variant<'mistake'>;
  /** The input that it is about, if only one. */
  file?: string;
}

export interface MarkedRow {
  cells: Cell[];
  /** A wanted row that is missing, or a row got that is not wanted. */
  isWrong: boolean;
}

export interface GroupMark {
  /** Left out for the rows that belong to no group. */
  key?: Key;
  isRight: boolean;
  wanted: MarkedRow[];
  got: MarkedRow[];
  counts: { wanted: number; got: number };
  mistake?: Mistake;
}

export interface Marks {
  isRight: boolean;
  /** In the reducers' order. Where there are too many to list, the wrong ones are kept first. */
  groups: GroupMark[];
  counts: Record<'groups' | 'rightGroups' | 'wanted' | 'got' | 'missing' | 'extra', number>;
  /** Each once, the likeliest cause first. */
  mistakes: Mistake[];
}

/** The record that `map` was given, or the key that `reduce` was. */
export type Whereabouts = { record: SourceRecord; file: string } | { key: string };

/** A `console.log`, an exception, or what stopped the answer. */
export interface Remark {
  kind: 'log' | 'error';
  text: Message;
  line?: number;
  /** Left out while the module loads. */
  at?: Whereabouts;
}

/** One `emit` of `map`. */
export interface TracedPair {
  record: SourceRecord;
  /** Its place among the pairs of its record. */
  nth: number;
  json: string;
  /** The value without its punctuation or its tag. */
  text: string;
}

export interface TracedRow extends MarkedRow {
  /** How many values `reduce` had taken when it emitted this. */
  taken: number;
}

/** One call of `reduce`. */
export interface TracedCall {
  key: string;
  index: number;
  hash: number;
  reducer: number;
  size: Both<number>;
  /** In the order that it was given them. */
  values: TracedPair[];
  taken: number;
  rows: TracedRow[];
  rowCount: number;
  rowsBefore: number;
  /** The keys that its records have in the join. */
  groups: Key[];
  isRight: boolean;
}

/** What a module really did, in one of the orders that it was tried in. */
export interface Trace {
  /** Whether a value shows which file it came from. */
  isTagged: boolean;
  /** The pairs sent to each reducer. */
  sent: Record<Side, number[]>;
  /** The records that `map` emitted nothing for. */
  unmapped: SourceRecord[];
  calls: TracedCall[];
  callCount: number;
}

export interface Attempt {
  remarks: Remark[];
  /** Why it could not be run to its end, or read. Then it has no marks. */
  fault?: Remark;
  marks?: Marks;
  /** Only a module has one. */
  trace?: Trace;
}

export const failedWith = (text: Message, line?: number): Attempt => ({
  remarks: [],
  fault: { kind: 'error', text, line },
});

/** What ended the answer, or else its first exception. */
export const errorOf = ({ fault, remarks }: Attempt): Remark | undefined =>
  fault ?? remarks.find(({ kind }) => kind === 'error');

export const passes = (attempt: Attempt): boolean => !errorOf(attempt) && attempt.marks!.isRight;

/** The first few, in their order, but those that matter before any others. */
export function keepFirst<T>(items: T[], count: number, matters: (item: T) => boolean): T[] {
  if (items.length <= count) return items;
  const kept = new Set([...items.filter(matters), ...items.filter((item) => !matters(item))].slice(0, count));
  return items.filter((item) => kept.has(item));
}

export const clipped = (text: string): string =>
  text.length > SHOWN.textLength ? `${text.slice(0, SHOWN.textLength)}…` : text;

export const withClippedCells = <Row extends { cells: Cell[] }>(row: Row): Row => ({
  ...row,
  cells: row.cells.slice(0, SHOWN.cells).map((cell) => cell && clipped(cell)),
});
