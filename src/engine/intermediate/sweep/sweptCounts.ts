import { both, SIDES } from '../../../join/sides';
import type { Extent } from '../../runtime/portions';
import type { Store } from '../../runtime/store';
import type { Census } from '../census';
import { addVolume, emptyVolume, PARTNERED_NUMBERS } from '../segment';
import { Leaders, type StandingCounts } from '../tally';
import { putJson, type Conditions, type CountedLeg, type Leg, type LinkedLeg, type Sweep } from './legs';

/** What is found out about one leg. */
export interface PartnerCounts {
  /** As in `CountedLeg`. */
  counts: Extent;
  /** For each group: its pairs, and its left records that have a partner. */
  pairs: Float64Array;
  matched: Uint32Array;
  /** The right records that have one, as the starts and ends of stretches. They may be those of earlier legs. */
  taken: Uint32Array;
}

/** Adds up the legs of one segment. Whether a right record has a partner is known only after the last. */
export class SweptCounts {
  private readonly added: [LinkedLeg, Omit<PartnerCounts, 'taken'>][] = [];
  private readonly taken: Uint8Array;

  constructor(
    private readonly store: Store,
    private readonly legs: Leg[],
  ) {
    const { first, records } = legs.at(-1)!;
    this.taken = new Uint8Array(first.right + records.right);
  }

  get isComplete(): boolean {
    return this.added.length === this.legs.length;
  }

  add(leg: LinkedLeg, { taken, ...counts }: PartnerCounts): void {
    for (let at = 0; at < taken.length; at += 2) this.taken.fill(1, taken[at], taken[at + 1]);
    this.added.push([leg, counts]);
  }

  finish(conditions: Conditions) {
    const { store } = this;
    const { groups } = this.legs[0]!;
    const [sizes, partnered] = [new Uint32Array(2 * groups), new Float64Array(PARTNERED_NUMBERS * groups)];
    const legs = this.added.map(([leg, { counts, pairs, matched }]): CountedLeg => {
      const own = store.getUint32s(leg.sizes);
      const taken = this.taken.subarray(leg.first.right, leg.first.right + leg.records.right);
      const volume = { ...emptyVolume(), leftOnly: leg.records.left, rightOnly: leg.records.right };
      for (let group = 0, right = 0; group < groups; group++) {
        let rights = 0;
        for (const end = right + own[2 * group + 1]!; right < end; right++) rights += taken[right]!;
        sizes[2 * group]! += own[2 * group]!;
        sizes[2 * group + 1]! += own[2 * group + 1]!;
        partnered[PARTNERED_NUMBERS * group]! += matched[group]!;
        partnered[PARTNERED_NUMBERS * group + 1]! += rights;
        partnered[PARTNERED_NUMBERS * group + 2]! += pairs[group]!;
        volume.pairs += pairs[group]!;
        volume.matchedLeft += matched[group]!;
        volume.leftOnly -= matched[group]!;
        volume.rightOnly -= rights;
      }
      return { ...leg, counts, taken: store.put(taken), volume };
    });
    const sweep: Sweep = { ...conditions, legs };
    return {
      groups,
      volume: legs.reduce((sum, { volume }) => addVolume(sum, volume), emptyVolume()),
      sizes: store.putOftenRead(sizes),
      sweep: putJson(store, sweep),
      partnered: store.putOftenRead(partnered),
      ...countGroups(sizes, partnered),
    };
  }
}

/** A group is unmatched on a side if any of its records there is. Keys are expected to repeat, so that is not counted. */
function countGroups(sizes: Uint32Array, partnered: Float64Array): { groupCounts: StandingCounts; census: Census } {
  const [matched, unmatched] = [new Leaders(), both(() => new Leaders())];
  const offer = (leaders: Leaders, group: number, size: number): void => {
    if (size > 0) leaders.count++;
    leaders.offer(group, size);
  };
  let mostRecords = 0;
  for (let group = 0; group < sizes.length / 2; group++) {
    offer(matched, group, partnered[PARTNERED_NUMBERS * group + 2]!);
    SIDES.forEach((side, n) => {
      offer(unmatched[side], group, sizes[2 * group + n]! - partnered[PARTNERED_NUMBERS * group + n]!);
    });
    mostRecords = Math.max(mostRecords, sizes[2 * group]! + sizes[2 * group + 1]!);
  }
  const none = new Leaders();
  return {
    groupCounts: { matched, unmatched, manyToMany: none, manyToManyRecords: 0, repeated: both(() => none) },
    census: {
      groups: { matched: matched.count, leftOnly: unmatched.left.count, rightOnly: unmatched.right.count },
      mostRecords,
    },
  };
}
