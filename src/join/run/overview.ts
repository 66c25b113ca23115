// A whole run in a bounded size: exact sums for each task, and its largest groups one by one.
import { ROW_KINDS, type RowKind, type Rule } from '../joinTypes';
import type { Key } from '../keys/keys';
import type { Both } from '../sides';

/** Some key groups of one kind: how many, their records of each side, and the pairs that those make. */
export interface Lot extends Both<number> {
  groups: number;
  pairs: number;
}

/** Records with no key count as one more group that only their side has. */
export type Lots = Record<RowKind, Lot>;

/** A group that is large enough to be drawn by itself. */
export interface Tile extends Both<number> {
  task: number;
  kind: RowKind;
  /** Given where not every left record pairs with every right one. */
  pairs?: number;
  /** As `Group.index`. */
  group: number;
  /** An exported page has only the keys of the groups that it holds. */
  key?: Key;
}

/** The tasks from one up to, but not including, another. */
export interface Span {
  from: number;
  to: number;
}

export interface Overview {
  span: Span;
  /** One for each task of the span. */
  tasks: Lots[];
  /** The largest first. They are counted in `tasks` too. */
  tiles: Tile[];
  /** Where the span is one task: for each kind, the first of its groups that is no tile. */
  others: Partial<Record<RowKind, Key>>;
}

export const recordsIn = ({ left, right }: Both<number>): number => left + right;

export const perKind = <T>(make: (kind: RowKind) => T): Record<RowKind, T> =>
  Object.fromEntries(ROW_KINDS.map((kind) => [kind, make(kind)])) as Record<RowKind, T>;

export function sumOf(lots: Lot[]): Lot {
  const total = (field: keyof Lot): number => lots.reduce((sum, lot) => sum + lot[field], 0);
  return { groups: total('groups'), left: total('left'), right: total('right'), pairs: total('pairs') };
}

export const sumByKind = (all: Lots[]): Lots => perKind((kind) => sumOf(all.map((lots) => lots[kind])));

export function keeps({ matched, unmatched }: Rule, kind: RowKind): boolean {
  return kind === 'matched' ? matched !== 'nothing' : unmatched[kind === 'leftOnly' ? 'left' : 'right'];
}

export function rowsFrom(rule: Rule, kind: RowKind, lot: Lot): number {
  if (!keeps(rule, kind)) return 0;
  if (kind !== 'matched') return recordsIn(lot);
  return rule.matched === 'pairs' ? lot.pairs : lot.left;
}

/** The same counts, with no key but these. */
export function withOnlyKeys(overview: Overview, keys: Key[]): Overview {
  const tiles = overview.tiles.map(({ key, ...tile }) => (keys.includes(key!) ? { ...tile, key } : tile));
  return { ...overview, tiles, others: {} };
}

/** Part of an overview of all the tasks. */
export function narrowed(whole: Overview, span = whole.span): Overview {
  const tiles = whole.tiles.filter(({ task }) => task >= span.from && task < span.to);
  return { ...whole, span, tasks: whole.tasks.slice(span.from, span.to), tiles };
}
