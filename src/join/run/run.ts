import type { KeyedTables } from '../columns/columns';
import type { ResultOptions } from '../description';
import type { Changes } from '../diff/changes';
import type { Both, Side } from '../sides';
import type { GroupFilter, GroupSize, JoinType, Pairing, RowKind } from '../joinTypes';
import type { Cell, Key } from '../keys/keys';
import type { Overview, Span } from './overview';
import type { TableInfo } from '../inputs/preview';
import type { Finding } from '../problem';
import type { Reporting } from '../strategies/strategyReport';

export interface Run extends PagedRun, Reporting {}

/** A finished run. It answers by page, so that whoever draws it never holds more than is on screen. */
export interface PagedRun {
  summary(): Promise<RunSummary>;
  /** Of all the tasks, or of some. */
  overview(span?: Span): Promise<Overview>;
  groups(query: GroupQuery, range: Range): Promise<Page<ListedGroup>>;
  /** Where a group stands in a list, or -1. */
  positionOf(query: GroupQuery, key: Key): Promise<number>;
  /**
   * The groups with these keys, in reducer order. A key that the run lacks is left out.
   * `from` passes over so many records of each side, but never over a side's last one.
   */
  groupDetails(keys: Key[], result: ResultOptions, recordsPerSide: number, from?: Both<number>): Promise<GroupDetail[]>;
  /** Some of one group's rows, each with its records, which is the only way to know them where records are compared. */
  groupRows(key: Key, result: ResultOptions, range: Range): Promise<RowWithRecords[]>;
  rows(query: RowQuery, range: Range): Promise<Page<ResultRow>>;
}

/** How many records of each side a group puts on stage: among others, by itself, and in a join shown whole. */
export const RECORDS_PER_SIDE = { showcase: 4, single: 6, whole: 60 };

export interface Range {
  offset: number;
  limit: number;
}

export interface Page<T> {
  total: number;
  items: T[];
}

export interface SideCounts {
  records: number;
  matched: number;
  /** Includes the keyless. */
  unmatched: number;
  keyless: number;
  blankRows: number;
  mappers: number;
  /** Records sent to each reducer, not counting the keyless. */
  perReducer: number[];
}

/** What became of a join's records, as either engine can tell it. */
export interface JoinAccount {
  /** The size of the join under each type. */
  rows: Record<JoinType, number>;
  sides: Both<Pick<SideCounts, 'records' | 'matched' | 'unmatched' | 'keyless'>>;
  blankRows: Both<number>;
  findings: Finding[];
}

export interface RunSummary extends KeyedTables {
  tables: Both<TableInfo>;
  sides: Both<SideCounts>;
  reducers: number;
  groups: number;
  rows: Record<JoinType, number>;
  findings: Finding[];
  /** The groups worth animating, in reducer order: all of them when `whole`, else some of each kind. */
  showcase: Key[];
  whole: boolean;
  /** Only in a diff. */
  changes?: Changes;
}

export interface Group extends GroupSize {
  key: Key;
  /** Its place among all groups, in the order that the reducers take them. */
  index: number;
  hash: number;
  reducer: number;
  rows: Record<JoinType, number>;
}

export interface GroupQuery {
  /** As `isOfKind` has it. */
  kind?: GroupFilter;
  /** Part of a key or of any cell. Groups that are found by their keys come first. */
  search: string;
  /** Leaves the cells unread, which gives the start of the list at once. */
  keysOnly?: boolean;
  /** By key, numbers are in numeric order. */
  order: 'reducer' | 'size' | 'key';
}

/** The cell that a search found a group by, cut down to what is around the hit. */
export interface Found {
  side: Side;
  column: number;
  text: string;
}

export interface ListedGroup extends Group {
  found?: Found;
}

export interface SourceRecord {
  side: Side;
  /** Counted from 0 among the records of its side. */
  row: number;
  /** Only where the source has lines. */
  line?: number;
  /** The file's name, where the input is a folder. */
  part?: string;
  mapper: number;
  cells: Cell[];
  /**
   * Where records are compared: its turn in the reducer among those that it was read with, and text that sorts as each
   * of its compared values does, in the order of the sweep.
   */
  along?: { turn: number; sortKeys: string[] };
}

export interface GroupRow extends Pairing {
  /** Its place among the group's rows. */
  index: number;
  cells: Cell[];
}

export interface RowWithRecords extends GroupRow {
  records: Both<SourceRecord | null>;
}

export interface GroupDetail extends Group {
  /**
   * How many of each side's records come before `records`. A snapshot holds only the first ones.
   * A `partnered` group has those that some early rows are made of, wherever they stand.
   */
  from: Both<number>;
  records: Both<SourceRecord[]>;
  /** The rows that those records make. Their `left` and `right` are places in `records`. */
  output: GroupRow[];
  /** The same under every join type, without cells. */
  pairings: Record<JoinType, Pairing[]>;
  /** Rows written by all the groups before this one. */
  rowsBefore: number;
}

/** Which of a result's rows the user is looking at, and in what order. It is no part of the join. */
export interface RowView {
  kind?: RowKind;
  /** In a diff, only the rows in which this shared column changed. */
  changedIn?: number;
  /** Only the rows of this group. */
  key?: Key;
  /** Only the rows that have this in a cell. */
  text?: string;
  /** By the name of one of the result's columns. Equal cells stay in the result's own order. */
  sort?: { column: string; descending?: boolean };
}

export interface RowQuery extends ResultOptions, RowView {}

export interface ResultRow {
  key: Key;
  group: number;
  kind: RowKind;
  /** Its group's. */
  changedIn?: number[];
  cells: Cell[];
  sources: Both<Pick<SourceRecord, 'row' | 'line' | 'part'> | null>;
}

/** A record of one of a chain's inputs. */
export interface InputRecord extends Pick<SourceRecord, 'row' | 'line' | 'part'> {
  /** The input's place among them all, from 0. */
  input: number;
  name: string;
}

export interface Progress {
  phase: 'map' | 'shuffle' | 'reduce';
  /** From 0 to 1 within the phase. */
  done: number;
  /** How many bytes the phase has taken in, and how many it has to. */
  bytes?: number;
  totalBytes?: number;
}
