import { both, SIDES, type Both } from '../join/description';
import { perType, RULES, type JoinType } from '../join/joinTypes';
import { EXAMPLES_PER_FINDING } from '../join/problem';
import type { KeyGroups } from './keyGroups';
import { rowsOf } from './output';
import type { SegmentReader } from './segment';
import { pause, type Task } from './task';

/** The few groups that are largest by some measure, and how many had any of it. */
export class Leaders {
  count = 0;
  private least = 0;
  private readonly best: { group: number; size: number }[] = [];

  offer(group: number, size: number): void {
    this.count += size > 0 ? 1 : 0;
    if (size > this.least) this.admit(group, size);
  }

  private admit(group: number, size: number): void {
    this.best.push({ group, size });
    this.best.sort((a, b) => b.size - a.size).splice(EXAMPLES_PER_FINDING);
    this.least = this.best[EXAMPLES_PER_FINDING - 1]?.size ?? 0;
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
export async function tally(groups: KeyGroups, task: Task): Promise<Tally> {
  const { segments, reducers, firstGroups } = groups;
  const counts: Tally = {
    rows: perType((type) => rowsOf({ segments, rule: RULES[type] })),
    sides: both(() => ({
      records: 0,
      matched: 0,
      unmatched: 0,
      keyless: 0,
      perReducer: new Array<number>(reducers).fill(0),
    })),
    matched: new Leaders(),
    manyToMany: new Leaders(),
    manyToManyRecords: 0,
    unmatched: both(() => new Leaders()),
    repeated: both(() => new Leaders()),
  };
  for (const [index, { partition, keyless, volume }] of segments.entries()) {
    const records = keyless ? groups.read(index).size(0) : offerGroups(groups.read(index), firstGroups[index]!, counts);
    for (const side of SIDES) {
      const own = counts.sides[side];
      own.records += records[side];
      own.unmatched += volume[`${side}Only`];
      own.matched = own.records - own.unmatched;
      if (keyless) own.keyless += records[side];
      else own.perReducer[partition]! += records[side];
    }
    await pause(task);
  }
  return counts;
}

/** Returns the number of records that the segment's groups hold. */
function offerGroups({ sizes }: SegmentReader, firstGroup: number, counts: Tally): Both<number> {
  const { matched, manyToMany, unmatched, repeated } = counts;
  const records = { left: 0, right: 0 };
  // Every list is offered every group, since V8 compiles a loop anew for each branch that is first taken late.
  for (let at = 0; at < sizes.length; at += 2) {
    const group = firstGroup + (at >> 1);
    const left = sizes[at]!;
    const right = sizes[at + 1]!;
    const isManyToMany = Math.min(left, right) > 1 ? 1 : 0;
    records.left += left;
    records.right += right;
    repeated.left.offer(group, left > 1 ? left : 0);
    repeated.right.offer(group, right > 1 ? right : 0);
    unmatched.left.offer(group, right === 0 ? left : 0);
    unmatched.right.offer(group, left === 0 ? right : 0);
    matched.offer(group, left * right);
    manyToMany.offer(group, isManyToMany * left * right);
    counts.manyToManyRecords += isManyToMany * (left + right);
  }
  return records;
}
