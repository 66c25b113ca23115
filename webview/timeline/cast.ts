import type { ResultColumn } from '../../src/join/columns/columns';
import type { ResultOptions } from '../../src/join/description';
import { SIDES, type Both, type Side } from '../../src/join/sides';
import { keyLabel, NO_KEY, type Cell, type Key } from '../../src/join/keys/keys';
import type { GroupDetail, GroupRow, RowWithRecords, RunSummary, SourceRecord } from '../../src/join/run/run';
import type { RecordTrace, StrategyReport } from '../../src/join/strategies/strategyReport';
import { t } from '../../src/messages';

/** The part of a run that is on stage. All of it comes from the engine. */
export interface Cast {
  summary: RunSummary;
  options: ResultOptions;
  columns: ResultColumn[];
  groups: StagedGroup[];
  /** `showcase` stands for the whole run, and `single` is one group picked from a list. */
  scope: 'showcase' | 'single';
  /** It holds the full join, to be compared with the other types. */
  isComparison: boolean;
  /** The user is guessing the rows, so nothing may tell how many there will be. */
  concealsTotal: boolean;
  secondarySort: boolean;
  /** The columns that each side's records are known by. */
  shown: Both<number[]>;
  /** The order that each group's values came in, where a run has one of its own. */
  arrivals?: Map<GroupDetail, SourceRecord[]>;
  /** Where the one group on stage is too large to be held whole. */
  excerpt?: Excerpt;
  /** What the join's strategy did with these groups, unless that is reduce-side. */
  report?: StrategyReport;
  /** That strategy is told a key at a time, and not in the order that it ran. */
  isByKey?: boolean;
}

/** A key's records or, under some strategies, those of them that one task deals with at once. */
export interface StagedGroup extends GroupDetail {
  records: Both<StagedRecord[]>;
  share?: Share;
}

export interface Share {
  whole: GroupDetail;
  /** Its place among the shares of its key. */
  n: number;
  salt?: number;
  /** The mapper that deals with it, if it reaches no reducer. */
  mapper?: number;
}

export interface StagedRecord extends SourceRecord {
  way?: RecordTrace;
  /** Tells a record's copies apart, counting from 1. */
  copy?: number;
}

export const wholeOf = (group: StagedGroup): GroupDetail => group.share?.whole ?? group;

/** The parts of a large group that are near the user, by their places in the group. */
export interface Excerpt {
  records: Both<Map<number, SourceRecord>>;
  rows: Map<number, RowWithRecords>;
  /** The rows that have a step now. */
  told: { start: number; end: number };
}

const COLOURS = 7;

/** Follows key order rather than reducer order, so that a key keeps its colour when the reducers change. */
export function colourOf({ showcase }: RunSummary, group: Pick<StagedGroup, 'key' | 'index' | 'share'>): string {
  const { key, index } = group.share?.whole ?? group;
  if (key === NO_KEY) return 'key-none';
  const rank = showcase.includes(key) ? showcase.filter((other) => other !== NO_KEY && other < key).length : index;
  return `key-${rank % COLOURS}`;
}

export function labelOf({ keyColumns }: RunSummary, key: Key): string | undefined {
  return key === NO_KEY ? undefined : keyLabel(key, keyColumns.left.length);
}

/** A group's key as the shuffle has it, with its salt. */
export function saltedLabel(summary: RunSummary, { key, share }: StagedGroup): string | undefined {
  const label = labelOf(summary, key);
  return label === undefined || share?.salt === undefined ? label : `${label}#${share.salt}`;
}

export const TAGS = { left: 'L', right: 'R' };

export const recordsOf = (group: GroupDetail): SourceRecord[] => SIDES.flatMap((side) => group.records[side]);

export const hiddenRecords = (group: GroupDetail, side: Side): number => group[side] - group.records[side].length;

/** Only some of its records are on stage. */
export const isLarge = (group: GroupDetail): boolean => SIDES.some((side) => hiddenRecords(group, side) > 0);

/** A group's nth record of one side, if it is at hand. */
export function recordAt(
  { excerpt }: Cast,
  group: GroupDetail,
  side: Side,
  n: number | null,
): SourceRecord | undefined {
  if (n === null) return undefined;
  return excerpt ? excerpt.records[side].get(n) : group.records[side][n];
}

/** The nth of the rows that can be reached, if it is at hand. */
export const nthRow = ({ excerpt }: Cast, group: GroupDetail, n: number): GroupRow | undefined =>
  excerpt ? excerpt.rows.get(n) : group.output[n];

/** A group's two sides and its rows: the lists that can be scrolled. */
export type List = Side | 'rows';

/** How much of a list can be reached. Without an excerpt, that is only what is on stage. */
export function lengthOf({ excerpt, options }: Cast, group: GroupDetail, list: List): number {
  if (list === 'rows') return excerpt ? group.rows[options.type] : group.output.length;
  return excerpt ? group[list] : group.records[list].length;
}

/** The rows that have a step. */
export function rowsTold({ excerpt }: Cast, group: GroupDetail): GroupRow[] {
  if (!excerpt) return group.output;
  const { start, end } = excerpt.told;
  return Array.from({ length: end - start }, (_, n) => excerpt.rows.get(start + n)!);
}

/** The records in a row, left first. */
export const recordsIn = (cast: Cast, group: GroupDetail, row: GroupRow): SourceRecord[] =>
  SIDES.flatMap((side) => recordAt(cast, group, side, row[side]) ?? []);

export const cellsText = (cells: Cell[]): string =>
  cells.map((cell) => (cell?.trim() === '' ? t('emptyCell') : (cell ?? 'NULL'))).join(', ');

/** A record as a line of text, before the mapper has taken it apart. */
export function lineText({ tables }: RunSummary, { side, cells }: SourceRecord): string {
  const { delimiter = ',' } = tables[side].form;
  return cells.join(delimiter > ' ' ? delimiter : '  ');
}

/** What a record is known by, on its chip and in a sentence. One that is nothing but its key goes by its place. */
export function recordName({ shown }: Cast, { side, cells, line, row }: SourceRecord): string {
  if (shown[side].length > 0) return cellsText(shown[side].map((column) => cells[column] ?? null));
  return line === undefined ? t('nthRecord', { n: row + 1 }) : t('nthLine', { n: line });
}

export const shownHeading = ({ shown, summary }: Cast, side: Side): string =>
  shown[side].map((column) => summary.tables[side].columns[column]).join(', ');
