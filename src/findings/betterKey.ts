import { resolveKey } from '../join/columns';
import { SIDES, type Both } from '../join/description';
import type { Finding } from '../join/problem';
import { message } from '../messages';
import type { Table } from '../tables/table';
import type { Counted } from './counted';
import { GOOD_SCORE, suggestKeys } from './keySuggestions';

/** Little matches when neither side finds partners for this share of its rows. */
const LITTLE = 0.25;
const PLENTY = 0.5;

export function betterKey({ tables, keyColumns, tally: { sides } }: Counted, sources: Both<Table>): Finding[] {
  if (SIDES.some((side) => sides[side].matched >= LITTLE * sides[side].records)) return [];
  const [best] = suggestKeys(sources);
  if (!best || best.score < GOOD_SCORE) return [];
  const { on, matchRate } = best;
  const isCurrent = JSON.stringify(resolveKey(tables, on)) === JSON.stringify(keyColumns);
  if (isCurrent || Math.max(matchRate.left, matchRate.right) < PLENTY) return [];
  return [
    {
      kind: 'better-key',
      severity: 'warning',
      message: message('betterKey', { matched: sides.left.matched, on, percent: Math.round(100 * matchRate.left) }),
      count: Math.round(matchRate.left * sides.left.records),
      estimated: sources.left.sample.length < sides.left.records || sources.right.sample.length < sides.right.records,
      examples: [],
      remedy: { option: 'on', value: on },
    },
  ];
}
