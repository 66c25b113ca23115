import type { Volume } from '../engine/segment';
import { both, type Both } from '../join/description';
import { keyParts } from '../join/keys';
import type { Counted } from './counted';

/** Of each kind. */
const SAMPLE_KEYS = 10_000;

/** A kind of key, by the records that a segment has of it. Its bits say which sides have such a key. */
const SIDE_BITS = { leftOnly: 1, rightOnly: 2, matchedLeft: 3 } satisfies Partial<Volume>;

export interface SampledKey {
  group: number;
  records: number;
  parts: string[];
}

export interface Samples {
  matched: SampledKey[];
  unmatched: Both<SampledKey[]>;
}

export function sampleKeys(run: Counted): Samples {
  const { matched, unmatched } = run.tally;
  return {
    matched: sampleOf(run, 'matchedLeft', matched.count),
    unmatched: both((side) => sampleOf(run, `${side}Only`, unmatched[side].count)),
  };
}

/** Takes some of `count` keys at even steps, so that a sorted file's start does not stand for all of it. */
function sampleOf({ groups, keyColumns }: Counted, kind: keyof typeof SIDE_BITS, count: number): SampledKey[] {
  const sample: SampledKey[] = [];
  const picker = new Picker(SIDE_BITS[kind], Math.max(1, count / SAMPLE_KEYS));
  for (const [segment, { keyless, volume }] of groups.segments.entries()) {
    if (keyless || volume[kind] === 0) continue;
    const reader = groups.read(segment);
    for (const group of picker.pickFrom(reader.sizes)) {
      const { left, right } = reader.size(group);
      const parts = keyParts(reader.key(group), keyColumns.left.length);
      sample.push({ group: groups.firstGroups[segment]! + group, records: left + right, parts });
    }
  }
  return sample;
}

/** The loop over every group stands by itself, since V8 then compiles it soonest. */
class Picker {
  private seen = 0;
  private picked = 0;

  constructor(
    private readonly sideBits: number,
    private readonly step: number,
  ) {}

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
