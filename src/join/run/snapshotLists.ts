// Searching and sorting the little that a snapshot holds, to the same effect as the engine.
import { resultColumns } from '../columns/columns';
import { isOfKind } from '../joinTypes';
import { keyLabel } from '../keys/keys';
import { sortColumnOf } from './rowView';
import type { GroupDetail, GroupQuery, ListedGroup, ResultRow, RowQuery, RunSummary } from './run';
import { CLOSENESS, closenessOfCell, closenessOfKey, foundIn, wantedBy } from './search';
import { compareSortKeys, sortKeyOf, sortKeyOfGroup } from './sortKeys';

export function listOf(groups: GroupDetail[], { keyColumns }: RunSummary, query: GroupQuery): ListedGroup[] {
  const { kind, search, keysOnly, order } = query;
  const wanted = wantedBy(search);
  const partCount = keyColumns.left.length;

  function searched(group: GroupDetail): ListedGroup & { closeness: number } {
    const closeness = wanted === '' ? CLOSENESS.key : closenessOfKey(keyLabel(group.key, partCount), wanted);
    if (closeness !== CLOSENESS.none || keysOnly) return { ...group, closeness };
    const records = [...group.records.left, ...group.records.right];
    const each = records.map(({ cells }) => Math.max(...cells.map((cell) => closenessOfCell(cell, wanted))));
    const closest = Math.max(...each);
    const { side, cells } = records[each.indexOf(closest)]!;
    return {
      ...group,
      closeness: closest,
      found: closest === CLOSENESS.none ? undefined : foundIn(side, cells, wanted),
    };
  }
  function inOrder(a: ListedGroup, b: ListedGroup): number {
    if (order === 'key') return compareSortKeys(sortKeyOfGroup(a.key, partCount), sortKeyOfGroup(b.key, partCount));
    return order === 'size' ? b.left + b.right - a.left - a.right : 0;
  }
  return groups
    .filter((group) => !kind || isOfKind(group, kind))
    .map(searched)
    .filter(({ closeness }) => closeness !== CLOSENESS.none)
    .sort((a, b) => b.closeness - a.closeness || inOrder(a, b));
}

export function viewOf(rows: ResultRow[], summary: RunSummary, query: RowQuery): ResultRow[] {
  const { kind, changedIn, key, text, sort } = query;
  const wanted = wantedBy(text);
  const kept = rows
    .filter((row) => (kind ?? row.kind) === row.kind && (key ?? row.key) === row.key)
    .filter((row) => changedIn === undefined || row.changedIn?.includes(changedIn))
    .filter(({ cells }) => cells.some((cell) => closenessOfCell(cell, wanted) !== CLOSENESS.none));
  const column = sort && sortColumnOf(resultColumns(summary, query), query);
  if (column === undefined) return kept;
  const keyOf = ({ cells }: ResultRow): string => sortKeyOf(cells[column]!, sort?.descending);
  return kept.sort((a, b) => compareSortKeys(keyOf(a), keyOf(b), sort?.descending));
}
