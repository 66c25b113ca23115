import type { Both, Side } from '../join/sides';
import { keyParts } from '../join/keys/keys';
import type { Counted } from './counted';

/** Which sides have a key, as bits. */
const SIDE_BITS = { left: 1, right: 2, both: 3 };

const KINDS = { left: 'leftOnly', right: 'rightOnly', both: 'matched' } as const;

export interface SampledKey {
  group: number;
  size: Both<number>;
  parts: string[];
}

export interface Sample {
  keys: SampledKey[];
  /** How many keys each one stands for. */
  scale: number;
}

export type Samples = Record<Side | 'both', Sample>;

/** Up to this many keys of a kind are all taken. */
export const SAMPLE_KEYS = 10_000;

const countOf = ({ tally }: Counted, sides: keyof Samples): number =>
  (sides === 'both' ? tally.matched : tally.unmatched[sides]).count;

/** Takes `some` keys of each kind that has too many to take all. */
export function sampleKeys(run: Counted, some: number): Samples {
  const of = (sides: keyof Samples): Sample =>
    sampleOf(run, sides, countOf(run, sides) > SAMPLE_KEYS ? some : SAMPLE_KEYS);
  return { both: of('both'), left: of('left'), right: of('right') };
}

/** Takes the keys that just these sides have at even steps, so that a sorted file's start does not stand for all of it. */
export function sampleOf(run: Counted, sides: keyof Samples, most: number): Sample {
  const { groups, keyColumns } = run;
  const count = countOf(run, sides);
  const keys: SampledKey[] = [];
  const picker = new Picker(SIDE_BITS[sides], Math.max(1, count / most));
  for (let segment = 0; segment < groups.segments.length && count > 0; segment++) {
    const { keyless, census } = groups.segments[segment]!;
    if (keyless || picker.passes(census.groups[KINDS[sides]])) continue;
    const reader = groups.read(segment);
    for (const group of picker.pickFrom(reader.sizes)) {
      const parts = keyParts(reader.key(group), keyColumns.left.length);
      keys.push({ group: groups.firstGroups[segment]! + group, size: reader.size(group), parts });
    }
  }
  return { keys, scale: Math.max(1, count / Math.max(1, keys.length)) };
}

/** The loop over every group stands by itself, since V8 then compiles it soonest. */
class Picker {
  private seen = 0;
  private picked = 0;

  constructor(
    private readonly sideBits: number,
    private readonly step: number,
  ) {}

  /** Passes over so many keys, if none of them is due. */
  passes(count: number): boolean {
    if (count > 0 && this.seen + count - 1 >= this.picked * this.step) return false;
    this.seen += count;
    return true;
  }

  pickFrom(sizes: Uint32Array): number[] {
    const { sideBits, step } = this;
    const groups: number[] = [];
    for (let at = 0; at < sizes.length; at += 2) {
      const sides = (sizes[at] === 0 ? 0 : 1) | (sizes[at + 1] === 0 ? 0 : 2);
      if (sides !== sideBits || this.seen++ < this.picked * step) continue;
      this.picked++;
      groups.push(at >> 1);
    }
    return groups;
  }
}
