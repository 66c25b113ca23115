import { both, SIDES, type Both } from '../join/description';
import { isMatched, JOIN_TYPES, kindOf, perType, rowCount, RULES, type JoinType } from '../join/joinTypes';
import type { KeyGroups } from './keyGroups';

export interface Tally {
  rows: Record<JoinType, number>;
  sides: Both<{ records: number; matched: number; unmatched: number; keyless: number; perReducer: number[] }>;
  manyToMany: number;
  /** The matched group that makes the most pairs, and the many-to-many one that does. */
  mostPairs?: number;
  worstManyToMany?: number;
}

/** Exact counts for all six join types, from the groups' sizes alone. */
export function tally(groups: KeyGroups): Tally {
  const totals = JOIN_TYPES.map(() => 0);
  const rules = JOIN_TYPES.map((type) => RULES[type]);
  const sides = both(() => ({
    records: 0,
    matched: 0,
    unmatched: 0,
    keyless: 0,
    perReducer: new Array<number>(groups.reducers).fill(0),
  }));
  const most = { pairs: 0, group: undefined as number | undefined };
  const worst = { ...most };
  let manyToMany = 0;

  for (let group = 0; group < groups.count; group++) {
    const size = groups.size(group);
    const matched = isMatched(size);
    const reducer = groups.reducer(group);
    rules.forEach((rule, index) => (totals[index]! += rowCount(rule, size)));
    for (const side of SIDES) {
      const counts = sides[side];
      counts.records += size[side];
      if (matched) counts.matched += size[side];
      else counts.unmatched += size[side];
      if (size.keyless) counts.keyless += size[side];
      else counts.perReducer[reducer]! += size[side];
    }
    const pairs = matched ? size.left * size.right : 0;
    if (pairs > most.pairs) Object.assign(most, { pairs, group });
    if (kindOf(size) !== 'manyToMany') continue;
    manyToMany++;
    if (pairs > worst.pairs) Object.assign(worst, { pairs, group });
  }
  const rows = perType((type) => totals[JOIN_TYPES.indexOf(type)]!);
  return { rows, sides, manyToMany, mostPairs: most.group, worstManyToMany: worst.group };
}
