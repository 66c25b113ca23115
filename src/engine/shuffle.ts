// Shuffle: a range of keys fetches its slice of every mapper's runs and merges them, so that equal keys meet.
// It moves only the keys. The records follow when a reducer asks for them.
import { both, type Side } from '../join/sides';
import { EXAMPLES_PER_FINDING } from '../join/problem';
import type { Records } from '../kernel/exports';
import { merge } from '../kernel/sorting';
import type { GroupCounts } from '../kernel/tally';
import type { Tools } from './runtime/tools';
import { censusOf } from './intermediate/census';
import type { Reducible, Segment } from './intermediate/segment';
import { fetchPortions, sizeOf, Slices, type Portion } from './intermediate/slices';
import { volumeOf } from './intermediate/tally';

export interface ShuffleTask {
  partition: number;
  keyless: boolean;
  /** In input order, the left ones first. That order decides between equal keys, so a result is repeatable. */
  slices: Float64Array;
  leftSlices: number;
}

export interface RangeOutput {
  segment: Segment;
  counts: GroupCounts;
  /** The size of its slices. */
  bytes: number;
}

export function shuffle(tools: Tools, task: ShuffleTask): RangeOutput {
  const { kernel, store } = tools;
  const { partition, keyless, leftSlices } = task;
  const slices = new Slices(task.slices);
  const [keySlices, recordSlices] = [slices.portions('keys'), slices.portions('records')];

  const keys = fetchPortions(tools, keySlices);
  let fetched = 0;
  const ends = keySlices.map(({ start, end }) => (fetched += end - start));
  const groups = merge(kernel, keys, ends, leftSlices, EXAMPLES_PER_FINDING);

  const { counts } = groups;
  const sizeBySide = (all: Portion[]) => ({
    left: sizeOf(all.slice(0, leftSlices)),
    right: sizeOf(all.slice(leftSlices)),
  });
  const segment: Segment = {
    partition,
    keyless,
    groups: groups.sizes.length / 2,
    census: censusOf(counts, keyless),
    volume: volumeOf(counts, keyless),
    records: counts.records,
    bytes: sizeBySide(recordSlices),
    keyBytes: sizeBySide(keySlices),
    sizes: store.putOftenRead(groups.sizes),
    keys: store.putOftenRead(groups.keys),
    keyBounds: store.putOftenRead(groups.keyBounds),
    pieces: both((side) => store.put(groups.pieces[side])),
    slices: store.put(task.slices),
    firstFile: recordSlices.reduce((first, slice) => Math.min(first, store.fileAt(slice, slice.start)), Infinity),
  };
  return { segment, counts, bytes: fetched + sizeOf(recordSlices) };
}

/** One side's records of a segment in key order, from one place among them up to another. */
export function fetchRecords(
  { kernel, store }: Omit<Tools, 'budget'>,
  segment: Reducible,
  side: Side,
  from: number,
  to: number,
): Records {
  const slices = new Slices(store.getFloat64s(segment.slices));
  kernel.host.fetchSlice = (index) => {
    const slice = slices.portion(index, 'records');
    return kernel.make(slice.end - slice.start, (target) => store.read(slice, target, slice.start));
  };
  const pieces = kernel.make(segment.pieces[side].length, (target) => store.read(segment.pieces[side], target));
  return kernel.exports.gather(pieces, kernel.load(slices.firstRows), from, to);
}
