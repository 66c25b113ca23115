import { both, SIDES, type Both, type Side } from '../../join/sides';
import { JOIN_TYPES, perType, RULES, type JoinType } from '../../join/joinTypes';
import { EXAMPLES_PER_FINDING } from '../../join/problem';
import type { GroupCounts, Standing } from '../../kernel/tally';
import { emptyVolume, rowsIn, type Segment, type Volume } from './segment';

/** A standing among the groups of all segments. */
export class Leaders implements Standing {
  count = 0;
  readonly best: Standing['best'] = [];

  get groups(): number[] {
    return this.best.map(({ group }) => group);
  }

  /** Adds that of some later groups, which count theirs from `firstGroup`. */
  absorb({ count, best }: Standing, firstGroup: number): void {
    this.count += count;
    for (const { group, size } of best) this.offer(firstGroup + group, size);
  }

  offer(group: number, size: number): void {
    if (size <= (this.best[EXAMPLES_PER_FINDING - 1]?.size ?? 0)) return;
    this.best.push({ group, size });
    this.best.sort((a, b) => b.size - a.size).splice(EXAMPLES_PER_FINDING);
  }
}

/** Records with no key share a group, and still match nothing. */
export function volumeOf({ pairs, records, alone }: GroupCounts, keyless: boolean): Volume {
  const { left: leftOnly, right: rightOnly } = keyless ? records : alone;
  return { pairs: keyless ? 0 : pairs, matchedLeft: records.left - leftOnly, leftOnly, rightOnly };
}

export type StandingCounts = Omit<GroupCounts, 'pairs' | 'records' | 'alone'>;

/** Exact counts for all six join types. */
export class Tally {
  /** These are as in `GroupCounts`. */
  readonly matched = new Leaders();
  readonly manyToMany = new Leaders();
  manyToManyRecords = 0;
  readonly unmatched = both(() => new Leaders());
  readonly repeated = both(() => new Leaders());
  /** In a diff: as in `Volume`, and the first group that changed. */
  changesIn?: number[];
  firstChanged?: number;
  readonly rows: Record<JoinType, number> = perType(() => 0);
  readonly sides: Both<{ records: number; matched: number; unmatched: number; keyless: number; perReducer: number[] }>;

  constructor(reducers: number) {
    const perReducer = (): number[] => new Array<number>(reducers).fill(0);
    this.sides = both(() => ({ records: 0, matched: 0, unmatched: 0, keyless: 0, perReducer: perReducer() }));
  }

  get volume(): Volume {
    const { left, right } = this.sides;
    return {
      pairs: this.rows.inner,
      matchedLeft: left.matched,
      leftOnly: left.unmatched,
      rightOnly: right.unmatched,
      changesIn: this.changesIn,
    };
  }

  /** Records that were never grouped, since they can have no partner. */
  addStrays(side: Side, alone: number, keyless: number): void {
    const volume = { ...emptyVolume(), [`${side}Only`]: alone + keyless };
    for (const type of JOIN_TYPES) this.rows[type] += rowsIn(volume, RULES[type]);
    this.sides[side].records += alone + keyless;
    this.sides[side].unmatched += alone + keyless;
    this.sides[side].keyless += keyless;
  }

  add(
    { partition, keyless, volume, records }: Pick<Segment, 'partition' | 'keyless' | 'volume' | 'records'>,
    counts: StandingCounts,
    firstGroup: number,
  ): void {
    for (const type of JOIN_TYPES) this.rows[type] += rowsIn(volume, RULES[type]);
    for (const side of SIDES) {
      const own = this.sides[side];
      own.records += records[side];
      own.unmatched += volume[`${side}Only`];
      own.matched = own.records - own.unmatched;
      if (keyless) own.keyless += records[side];
      else own.perReducer[partition]! += records[side];
    }
    if (keyless) return;
    this.matched.absorb(counts.matched, firstGroup);
    this.manyToMany.absorb(counts.manyToMany, firstGroup);
    this.manyToManyRecords += counts.manyToManyRecords;
    for (const side of SIDES) {
      this.unmatched[side].absorb(counts.unmatched[side], firstGroup);
      this.repeated[side].absorb(counts.repeated[side], firstGroup);
    }
  }
}
