// Partition: a key's hash picks its reducer, as on Hadoop. So that every thread has work however few reducers there
// are, each partition is then cut into ranges of keys, and each run into a slice for every range.
import type { Axis } from '../join/keys/axes';
import type { KeyColumn } from '../join/keys/keying';
import type { Keys, Records } from '../kernel/exports';
import type { Kernel } from '../kernel/kernel';
import { keysOf } from '../kernel/keys';
import { sweepKeys } from '../kernel/ordinals';
import { firstKeyOf } from '../kernel/sorting';
import { SAMPLES_PER_RANGE, type SortedRun } from './intermediate/runs';
import type { Extent } from './runtime/portions';
import type { Tools } from './runtime/tools';

/** How one side's records are keyed, and shared out. */
export interface Partitioning {
  keying: KeyColumn[];
  /** The columns that are compared by size, if any. */
  axes?: Axis[];
  reducers: number;
}

export function partitionedKeys(kernel: Kernel, records: Records, partitioning: Partitioning): Keys {
  const { axes } = partitioning;
  if (axes) return sweepKeys(kernel, records, { ...partitioning, axes });
  const keys = keysOf(kernel, records, partitioning.keying);
  kernel.exports.partitionByHash(keys, partitioning.reducers);
  return keys;
}

/**
 * The sort keys at which ranges of about equal size start. Records with no key have a partition after the reducers'.
 * A hot key has a range to itself, so a range that is larger than usual is one group.
 */
export function rangeStarts(runs: SortedRun[], reducers: number): string[] {
  const starts = new Set(Array.from({ length: reducers + 1 }, (_, partition) => firstKeyOf(partition)));
  const samples = runs.flatMap((run) => run.samples.slice(1, -1)).sort();
  for (let first = 0, end = 0, inRange = 0; first < samples.length; first = end) {
    const key = samples[first]!;
    while (samples[end] === key) end++;
    const isHot = end - first >= SAMPLES_PER_RANGE / 2;
    if (isHot || inRange >= SAMPLES_PER_RANGE) {
      starts.add(key);
      inRange = 0;
    }
    if (isHot) starts.add(`${key}\0`);
    else inRange += end - first;
  }
  return [...starts].sort();
}

export interface CutTask {
  /** The starts of all the ranges, as texts. */
  starts: Extent;
  /** Some runs' keys, and where the starts that fall inside each lie among those. */
  runs: { keys: Extent; from: number; to: number }[];
}

/** For a run's start, each border and its end, two numbers: the bytes of keys and of records before it. */
export function cutRuns({ kernel, store }: Tools, { starts, runs }: CutTask): Uint32Array[] {
  return runs.map(({ keys, from, to }) => {
    kernel.exports.reset();
    const sorted = kernel.make(keys.length, (target) => store.read(keys, target));
    const borders = kernel.make(to - from, (target) => store.read(starts, target, from));
    return kernel.numbers(kernel.exports.cutRun(sorted, borders)).slice();
  });
}
