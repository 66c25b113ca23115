import { message } from '../../messages';
import type { ColumnType } from './columnTypes';
import { hasSign, type Comparison } from '../keys/comparisons';
import type { ColumnRef, KeyPart, ResultOptions } from '../description';
import { both, opposite, SIDES, type Both, type Side } from '../sides';
import { RULES } from '../joinTypes';
import type { Matching } from '../keys/matching';
import { JoinError } from '../problem';
import { distinctNames, settleNames } from './distinctNames';

export interface Schema {
  name: string;
  columns: string[];
  hasHeader: boolean;
  /** For each column. Left out where the source has no types. */
  types?: ColumnType[];
  /** What an input is called where its columns must be told from those of others. */
  alias?: string;
  /** In a chain, how this table was made. */
  joined?: KeyedStep;
}

export interface KeyedStep extends KeyedTables, Matching, Pick<ResultOptions, 'type' | 'keepKeys'> {}

/** The two tables, and the positions of the key's equal parts in each. */
export interface KeyedTables {
  tables: Both<Schema>;
  keyColumns: Both<number[]>;
  /** Its other parts. Left out where it has none. */
  comparisons?: Comparison[];
  /** Only in a diff, whose result has these. */
  shared?: SharedColumn[];
}

/** A column that both versions of a table have, and its position in each. */
export interface SharedColumn extends Both<number> {
  name: string;
  role: 'key' | 'compared' | 'ignored';
}

/** The key by its columns' names, however it was given. */
export const namedKey = ({ tables, keyColumns, comparisons = [] }: KeyedTables): KeyPart[] => [
  ...keyColumns.left.map((_, part) => both((side) => tables[side].columns[keyColumns[side][part]!]!)),
  ...comparisons.map((part) => ({ ...part, ...both((side) => tables[side].columns[part[side]]!) })),
];

export interface SourceColumn {
  side: Side;
  index: number;
}

export interface ResultColumn extends SourceColumn {
  name: string;
  /** For a key column, its twin on the other side, which fills it when this side has no record. */
  twin?: number;
  /** The `_match` or `_change` column. It belongs to neither table, so its `side` and `index` mean nothing. */
  indicator?: 'match' | 'change';
}

export const foldName = (name: string): string => name.trim().normalize('NFC').toLowerCase();
export const positionalName = (index: number): string => `col${index + 1}`;
export const isPosition = (ref: ColumnRef): boolean => /^\s*\d+\s*$/.test(ref);

export function headerNames(cells: string[]): string[] {
  const names = cells.map((cell, index) => cell.trim() || positionalName(index));
  return distinctNames(names, (index, attempt) => `${names[index]}_${attempt + 1}`);
}

export function findColumn(columns: string[], ref: ColumnRef): number | undefined {
  const wanted = foldName(ref);
  const exact = columns.indexOf(ref);
  const alike = exact >= 0 ? exact : columns.findIndex((name) => foldName(name) === wanted);
  // A header may stand behind a comment mark.
  const named =
    alike < 0 && !isPosition(ref) && foldName(columns[0] ?? '').replace(/^#+\s*/, '') === wanted ? 0 : alike;
  const index = named < 0 && isPosition(ref) ? Number(ref) - 1 : named;
  return index >= 0 && index < columns.length ? index : undefined;
}

function requireColumn({ name, columns }: Schema, ref: ColumnRef): number {
  const index = findColumn(columns, ref);
  if (index !== undefined) return index;
  throw new JoinError(message('unknownColumn', { file: name, column: ref, columns }), { usage: true });
}

/** The positions of the equal parts. The others must be there too. */
export function resolveKey(tables: Both<Schema>, on: KeyPart[]): Both<number[]> {
  const all = both((side) => on.map((part) => requireColumn(tables[side], part[side])));
  return both((side) => all[side].filter((_, part) => !on[part]!.sign));
}

export function resolveComparisons(tables: Both<Schema>, on: KeyPart[]): Comparison[] | undefined {
  const signed = on.filter(hasSign);
  if (on.some(({ closest }) => closest) && signed.length !== 1)
    throw new JoinError(message('closestNeedsOne', { count: signed.length }), { usage: true });
  if (signed.length === 0) return undefined;
  const closest = on.some((part) => part.closest) || undefined;
  return signed.map(({ sign, ...part }) => ({
    ...both((side) => requireColumn(tables[side], part[side])),
    sign,
    closest,
  }));
}

export function allColumns(side: Side, { columns }: Schema): SourceColumn[] {
  return columns.map((_, index) => ({ side, index }));
}

/** The column that a key column is first compared with. */
const partnerOf = (keyColumns: Both<number[]>, { side, index }: SourceColumn): number | undefined =>
  keyColumns[opposite(side)][keyColumns[side].indexOf(index)];

/**
 * A left column is filled from one right column only. So under `a=x, a=y`, a row with no left record has nowhere
 * to put `y`, and in a join that keeps such rows `y` stays a column of its own.
 */
export function twinOf(
  { keyColumns }: Pick<KeyedTables, 'keyColumns'>,
  column: SourceColumn,
  { type, keepKeys }: Pick<ResultOptions, 'type' | 'keepKeys'>,
): number | undefined {
  const hasPlace =
    column.side === 'left' ||
    !RULES[type].unmatched.right ||
    keyColumns.left.some((index) => partnerOf(keyColumns, { side: 'left', index }) === column.index);
  return hasPlace && !keepKeys ? partnerOf(keyColumns, column) : undefined;
}

/** All the left columns, then the right ones that are not merged into a left one. */
function defaultColumns(keyed: KeyedTables, options: Pick<ResultOptions, 'type' | 'keepKeys'>): SourceColumn[] {
  return SIDES.flatMap((side) => allColumns(side, keyed.tables[side])).filter(
    (column) => column.side === 'left' || twinOf(keyed, column, options) === undefined,
  );
}

/** A name that the user gave is one that they want to see. */
export const resultHasHeader = (
  { tables }: KeyedTables,
  { select = [] }: Pick<ResultOptions, 'select'> = {},
): boolean => tables.left.hasHeader || tables.right.hasHeader || select.some(({ as }) => as !== undefined);

export function resultColumns(keyed: KeyedTables, options: Omit<ResultOptions, 'order'>): ResultColumn[] {
  if (keyed.shared) return diffColumns(keyed.shared);
  const { type, select, indicator } = options;
  const { tables } = keyed;
  const chosen: (SourceColumn & { as?: string })[] =
    select?.map(({ side, column, as }) => ({ side, index: requireColumn(tables[side], column), as })) ??
    defaultColumns(keyed, options);
  const kept = chosen.filter(
    (column) => column.side === 'left' || RULES[type].rightColumns || twinOf(keyed, column, options) !== undefined,
  );
  if (kept.length === 0) throw new JoinError(message('noColumns', { type }), { usage: true });

  const rightSuffix = tables.left.joined ? tables.right.alias : 'right';
  const names = settleNames(
    kept.map(({ side, index, as }) => ({
      name: as ?? tables[side].columns[index]!,
      rank: as === undefined ? SIDES.indexOf(side) : -1,
      suffix: as === undefined && side === 'right' ? rightSuffix : undefined,
    })),
  );
  const columns = kept.map(({ side, index }, n) => ({
    side,
    index,
    name: names[n]!,
    twin: twinOf(keyed, { side, index }, options),
  }));
  return indicator ? [...columns, indicatorColumn('match', names)] : columns;
}

/** A row has the cells of one version only, so every column has a twin. */
function diffColumns(shared: SharedColumn[]): ResultColumn[] {
  const columns = shared.map(({ name, left, right }): ResultColumn => ({
    name,
    side: 'left',
    index: left,
    twin: right,
  }));
  const names = shared.map(({ name }) => name);
  return [indicatorColumn('change', names), ...columns];
}

function indicatorColumn(indicator: ResultColumn['indicator'] & string, otherNames: string[]): ResultColumn {
  const name = distinctNames([...otherNames, `_${indicator}`], (_, attempt) => `_${indicator}_${attempt + 1}`).at(-1)!;
  return { side: 'left', index: -1, name, indicator };
}
