import type { Task } from '../engine/runtime/task';
import { resolveKey } from '../join/columns/columns';
import { SIDES, type Both } from '../join/sides';
import { withRule, type Matching } from '../join/keys/matching';
import type { Finding } from '../join/problem';
import { fileNames } from '../join/sideNames';
import { message } from '../messages';
import type { Table } from '../tables/table';
import type { Counted } from './counted';
import { isSound, suggestKeys } from './suggest/keySuggestions';
import { READ_CELLS } from './suggest/scanTable';

/** Little matches when neither side finds partners for this share of its rows. */
const LITTLE = 0.25;
const PLENTY = 0.5;

export async function betterKey(
  run: Counted,
  { match = [] }: Matching,
  sources: Both<Table>,
  { signal }: Task,
): Promise<Finding[]> {
  const { tables, keyColumns } = run;
  const { sides } = run.tally;
  if (SIDES.some((side) => sides[side].matched >= LITTLE * sides[side].records)) return [];
  const [best] = await suggestKeys(sources, { cells: READ_CELLS.aside, signal });
  if (!best || !isSound(best)) return [];
  const { on, matchRate, rows, basis } = best;
  const isCurrent = JSON.stringify(resolveKey(tables, on)) === JSON.stringify(keyColumns);
  if (isCurrent || Math.max(matchRate.left, matchRate.right) < PLENTY) return [];
  return [
    {
      kind: 'better-key',
      severity: 'warning',
      message: message('betterKey', {
        files: fileNames(tables),
        matched: sides.left.matched,
        on,
        prospects: { matchRate, rows, basis },
      }),
      count: Math.round(matchRate.left * sides.left.records),
      estimated: basis !== 'all',
      examples: [],
      remedy: { option: 'on', value: on, match: best.match?.reduce(withRule, match) },
    },
  ];
}
