import { both, SIDES, type Both } from '../join/description';
import { isMatched, JOIN_TYPES, kindOf, perType, rowCount, RULES, type JoinType } from '../join/joinTypes';
import { EXAMPLES_PER_FINDING } from '../join/problem';
import type { KeyGroups } from './keyGroups';

/** The few groups that are largest by some measure, and how many had any of it. */
export class Leaders {
  count = 0;
  private readonly best: { group: number; size: number }[] = [];

  offer(group: number, size: number): void {
    this.count++;
    if (size <= (this.best[EXAMPLES_PER_FINDING - 1]?.size ?? 0)) return;
    this.best.push({ group, size });
    this.best.sort((a, b) => b.size - a.size).splice(EXAMPLES_PER_FINDING);
  }

  get groups(): number[] {
    return this.best.map(({ group }) => group);
  }
}

export interface Tally {
  rows: Record<JoinType, number>;
  sides: Both<{ records: number; matched: number; unmatched: number; keyless: number; perReducer: number[] }>;
  /** Matched groups, and the many-to-many ones among them, by the pairs that they make. */
  matched: Leaders;
  manyToMany: Leaders;
  manyToManyRecords: number;
  /** Keys that one side alone has, and keys that it has more than once, by its records. */
  unmatched: Both<Leaders>;
  repeated: Both<Leaders>;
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
  const leaders = {
    matched: new Leaders(),
    manyToMany: new Leaders(),
    unmatched: both(() => new Leaders()),
    repeated: both(() => new Leaders()),
  };
  let manyToManyRecords = 0;

  for (let group = 0; group < groups.count; group++) {
    const size = groups.size(group);
    const matched = isMatched(size);
    const reducer = groups.reducer(group);
    rules.forEach((rule, index) => (totals[index]! += rowCount(rule, size)));
    for (const side of SIDES) {
      const counts = sides[side];
      const records = size[side];
      counts.records += records;
      if (matched) counts.matched += records;
      else counts.unmatched += records;
      if (size.keyless) counts.keyless += records;
      if (size.keyless || records === 0) continue;
      counts.perReducer[reducer]! += records;
      if (!matched) leaders.unmatched[side].offer(group, records);
      if (records > 1) leaders.repeated[side].offer(group, records);
    }
    if (matched) leaders.matched.offer(group, size.left * size.right);
    if (kindOf(size) !== 'manyToMany') continue;
    leaders.manyToMany.offer(group, size.left * size.right);
    manyToManyRecords += size.left + size.right;
  }
  return { rows: perType((type) => totals[JOIN_TYPES.indexOf(type)]!), sides, ...leaders, manyToManyRecords };
}
