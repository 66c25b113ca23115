import type { Key } from '../../src/join/keys';
import type { GroupDetail, RunSummary } from '../../src/join/run';
import { SIDES } from '../../src/join/sides';

/** A column names groups if at least this share of them have words of their own in it. */
const DISTINCT = 0.8;

/** Names groups after the one record that a side has in each, as an airline's row does for its routes. */
export function namesOf({ tables, keyColumns }: RunSummary, groups: GroupDetail[]): Map<Key, string> {
  for (const side of SIDES.toReversed()) {
    const own = groups.filter((group) => group[side] === 1 && !group.keyless);
    if (own.length < DISTINCT * groups.filter((group) => group[side] > 0 && !group.keyless).length) continue;
    for (const column of tables[side].columns.keys()) {
      if (keyColumns[side].includes(column)) continue;
      const cells = own.map(({ key, records }) => [key, records[side][0]!.cells[column] ?? ''] as const);
      const names = new Map(cells.filter(([, cell]) => /\p{L}{2}/u.test(cell)));
      if (names.size > 0 && new Set(names.values()).size >= DISTINCT * own.length) return names;
    }
  }
  return new Map();
}
