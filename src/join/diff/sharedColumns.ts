// Which columns of two versions are the same column, and how their cells compare.
import { message } from '../../messages';
import { findColumn, foldName, type KeyedTables, type Schema, type SharedColumn } from '../columns/columns';
import { isNumeric, UNTYPED, type ColumnType } from '../columns/columnTypes';
import type { ColumnRef } from '../description';
import { keyingOf, type KeyColumn } from '../keys/keying';
import { readsDates, withRule, type Matching, type MatchRule } from '../keys/matching';
import { JoinError } from '../problem';
import { both, SIDES, type Both } from '../sides';

/** Key columns pair with each other, and the rest by name. Where a version has no header, they pair by position. */
export function partnersOf({ tables, keyColumns }: KeyedTables): Map<number, number> {
  const partners = new Map<number, number>();
  const taken = new Set<number>();
  function pair(left: number, right?: number): void {
    if (right === undefined || partners.has(left) || taken.has(right)) return;
    partners.set(left, right);
    taken.add(right);
  }
  keyColumns.left.forEach((left, part) => pair(left, keyColumns.right[part]));

  type Label = (name: string, index: number) => string | number;
  const areNamed = tables.left.hasHeader && tables.right.hasHeader;
  const labels: Label[] = areNamed ? [(name) => name, foldName] : [(_, index) => index];
  for (const labelOf of labels) {
    const free = [...tables.right.columns.entries()].filter(([index]) => !taken.has(index)).reverse();
    const places = new Map(free.map(([index, name]) => [labelOf(name, index), index]));
    tables.left.columns.forEach((name, index) => pair(index, places.get(labelOf(name, index))));
  }
  return partners;
}

/** The columns of each version that some names stand for. */
function ignoredColumns(tables: Both<Schema>, ignore: ColumnRef[] = []): Both<number[]> {
  const found = ignore.map((column) => {
    const left = findColumn(tables.left.columns, column);
    const right = left === undefined ? findColumn(tables.right.columns, column) : undefined;
    if (left !== undefined || right !== undefined) return { left, right };
    const columns = [...new Set(SIDES.flatMap((side) => tables[side].columns))];
    throw new JoinError(message('diffUnknownColumn', { column, columns }), { usage: true });
  });
  return both((side) => found.flatMap((places) => places[side] ?? []));
}

/** In the old version's order. */
export function sharedColumns(keyed: KeyedTables, ignore?: ColumnRef[]): SharedColumn[] {
  const { tables, keyColumns } = keyed;
  const ignored = ignoredColumns(tables, ignore);
  return [...partnersOf(keyed)]
    .sort(([a], [b]) => a - b)
    .map(([left, right]) => {
      const name = tables.left.hasHeader ? tables.left.columns[left]! : tables.right.columns[right]!;
      const isIgnored = ignored.left.includes(left) || ignored.right.includes(right);
      return { left, right, name, role: keyColumns.left.includes(left) ? 'key' : isIgnored ? 'ignored' : 'compared' };
    });
}

/** The names of the columns that only one version has. */
export function unsharedColumns(tables: Both<Schema>, shared: SharedColumn[], ignore?: ColumnRef[]): Both<string[]> {
  const ignored = ignoredColumns(tables, ignore);
  return both((side) => {
    const known = new Set([...shared.map((column) => column[side]), ...ignored[side]]);
    return tables[side].columns.filter((_, index) => !known.has(index));
  });
}

/** A source that stores values has not kept their spelling, so the other version's cannot count against it. */
function ruleForTypes(types: ColumnType[], match: MatchRule[]): MatchRule | undefined {
  const has = (...kinds: ColumnType['kind'][]): boolean => types.some(({ kind }) => kinds.includes(kind));
  if (match.includes('exact')) return undefined;
  if (has('date', 'timestamp')) return match.some(readsDates) ? undefined : 'time';
  if (types.some(isNumeric)) return 'number';
  return has('boolean') ? 'case' : undefined;
}

/** Two cells are the same if they would be the same key. With no rule in force, every character counts. */
export function cellKeying(tables: Both<Schema>, column: SharedColumn, matching: Matching): Both<KeyColumn> {
  // An empty cell equals another already, and that rule alone is no reason to overlook spaces.
  const asked = matching.match?.filter((rule) => rule !== 'nulls') ?? [];
  const types = SIDES.map((side) => tables[side].types?.[column[side]] ?? UNTYPED);
  const rule = ruleForTypes(types, asked);
  const match = rule ? withRule(asked, rule) : asked;
  const keyed = { tables, keyColumns: both((side) => [column[side]]) };
  const keying = keyingOf(keyed, { nulls: matching.nulls, match: match.length > 0 ? match : ['exact'] });
  return both((side) => keying[side][0]!);
}
