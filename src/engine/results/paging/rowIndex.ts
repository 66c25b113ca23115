import { rowCount, type Pairing, type Rule } from '../../../join/joinTypes';
import type { Range } from '../../../join/run/run';
import type { KeyGroups } from '../keyGroups';
import { firstWhere, runningTotals } from '../../runtime/search';
import { rowsIn } from '../../intermediate/segment';

/** One result row: a group, and which of its records are in the row. */
export interface RowSource extends Pairing {
  group: number;
}

/** Reaches any row of a result without making the rows before it. */
export interface RowIndex {
  total: number;
  page(range: Range): RowSource[];
}

/** Pages a list that is kept in stretches. `itemsOf` yields a stretch's items from the given one on. */
export function pagedStretches<Item>(lengths: number[], itemsOf: (stretch: number, from: number) => Iterable<Item>) {
  const before = runningTotals(lengths);
  const total = before.at(-1)!;
  const page = ({ offset, limit }: Range): Item[] => {
    const items: Item[] = [];
    for (let at = offset; at < total && items.length < limit; at = offset + items.length) {
      const stretch = firstWhere(0, lengths.length, (candidate) => before[candidate + 1]! > at);
      for (const item of itemsOf(stretch, at - before[stretch]!)) if (items.push(item) >= limit) break;
    }
    return items;
  };
  return { total, before, page };
}

const ROWS_AT_ONCE = 64;

/** The rows of the groups from `start` up to `end`, but for the first `skip`. */
export function* rowsOfGroups(
  groups: KeyGroups,
  rule: Rule,
  start: number,
  end: number,
  skip: number,
): Generator<RowSource> {
  for (let group = start, first = skip; group < end; group++) {
    const rows = rowCount(rule, groups.size(group));
    for (let n = first; n < rows; n += ROWS_AT_ONCE) {
      for (const pairing of groups.pairings(group, rule, n, Math.min(rows, n + ROWS_AT_ONCE)))
        yield { group, ...pairing };
    }
    first = Math.max(0, first - rows);
  }
}

/** In the order that the reducers write them. */
export function keyOrder(groups: KeyGroups, rule: Rule): RowIndex & { rowsBefore(group: number): number } {
  const { segments, firstGroups } = groups;
  const { total, before, page } = pagedStretches(
    segments.map(({ volume }) => rowsIn(volume, rule)),
    (segment, from) => rowsOfGroups(groups, rule, firstGroups[segment]!, firstGroups[segment + 1]!, from),
  );
  const rowsBefore = (group: number): number =>
    before[groups.segmentOf(group)]! + rowsBeforeInSegment(groups, rule, group);
  return { total, page, rowsBefore };
}

export function rowsBeforeInSegment(groups: KeyGroups, rule: Rule, group: number): number {
  let rows = 0;
  for (let earlier = groups.firstGroups[groups.segmentOf(group)]!; earlier < group; earlier++)
    rows += rowCount(rule, groups.size(earlier));
  return rows;
}

export function oneGroup(groups: KeyGroups, rule: Rule, group?: number): RowIndex {
  const lengths = group === undefined ? [] : [rowCount(rule, groups.size(group))];
  return pagedStretches(lengths, (_, from) => rowsOfGroups(groups, rule, group!, group! + 1, from));
}
