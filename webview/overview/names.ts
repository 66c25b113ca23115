import type { PictureOptions } from '../../src/join/description';
import type { Key } from '../../src/join/keys/keys';
import type { GroupDetail, RunSummary } from '../../src/join/run/run';
import { SIDES } from '../../src/join/sides';
import { tellingColumns } from '../timeline/telling';

/** Below this share of the groups, a side's single records or its distinct words are too few to go by. */
const MOST = 0.8;

/** Names groups after the one record that a side has in each, as an airline's row does for its routes. */
export function namesOf(
  summary: RunSummary,
  groups: GroupDetail[],
  chosen: PictureOptions['shownColumns'],
): Map<Key, string> {
  for (const side of SIDES.toReversed()) {
    const present = groups.filter((group) => group[side] > 0 && !group.keyless);
    const single = present.filter((group) => group[side] === 1);
    if (single.length === 0 || single.length < MOST * present.length) continue;
    const records = single.map((group) => group.records[side][0]!);
    const [column] = tellingColumns(
      summary,
      side,
      records.map((record) => [record]),
      chosen?.[side],
    );
    if (column === undefined) continue;
    const cells = single.map(({ key }, n) => [key, records[n]!.cells[column] ?? ''] as const);
    if (chosen?.[side] !== undefined) return new Map(cells.filter(([, cell]) => cell !== ''));
    // A number, or a word that many share, says less than the key does.
    const names = new Map(cells.filter(([, cell]) => /\p{L}{2}/u.test(cell)));
    if (new Set(names.values()).size >= MOST * single.length) return names;
  }
  return new Map();
}
