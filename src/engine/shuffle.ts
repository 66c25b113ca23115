// Shuffle: a range of keys fetches its slice of every mapper's runs and merges them, so that equal keys meet.
// It moves only the keys. The records follow when a reducer asks for them.
import { both, type Both, type Side } from '../join/sides';
import { EXAMPLES_PER_FINDING } from '../join/problem';
import type { Records } from '../kernel/exports';
import { merge } from '../kernel/sorting';
import type { GroupCounts } from '../kernel/tally';
import { censusOf } from './intermediate/census';
import type { Reducible, Segment } from './intermediate/segment';
import { fetchPortions, gather, type Slices } from './intermediate/slices';
import { volumeOf } from './intermediate/tally';
import { endsOf } from './runtime/portions';
import type { Tools } from './runtime/tools';

export interface ShuffleTask {
  partition: number;
  keyless: boolean;
  /** Their order decides between equal keys, so a result is repeatable. */
  slices: Slices;
  /** A secondary sort: the keys end in a value that orders a group's records, and makes no group of its own. */
  isSwept?: boolean;
}

export function shuffle(tools: Tools, task: ShuffleTask): { segment: Segment; counts: GroupCounts } {
  const { kernel, store } = tools;
  const { partition, keyless, slices, isSwept } = task;
  const keys = fetchPortions(tools, slices.keys);
  const groups = merge(kernel, { ...keys, lefts: slices.lefts, areSwept: isSwept && !keyless }, EXAMPLES_PER_FINDING);

  const { counts } = groups;
  const segment: Segment = {
    partition,
    keyless,
    groups: groups.sizes.length / 2,
    census: censusOf(counts, keyless),
    volume: volumeOf(counts, keyless),
    records: counts.records,
    bytes: sizeBySide(endsOf(slices.records), slices),
    keyBytes: sizeBySide(keys.ends, slices),
    sizes: store.putOftenRead(groups.sizes),
    keys: store.putOftenRead(groups.keys),
    keyBounds: store.putOftenRead(groups.keyBounds),
    pieces: both((side) => store.put(groups.pieces[side])),
    ends: groups.ends && store.put(groups.ends),
    slices: store.put(slices.records),
    firstRows: store.put(slices.firstRows),
    firstFile: store.firstFileOf(slices.records),
  };
  return { segment, counts };
}

function sizeBySide(ends: ArrayLike<number>, { lefts }: Slices): Both<number> {
  const left = ends[lefts - 1] ?? 0;
  return { left, right: ends[ends.length - 1]! - left };
}

/** One side's records of a segment in key order, from one place among them up to another. */
export function fetchRecords(
  tools: Omit<Tools, 'budget'>,
  segment: Reducible,
  side: Side,
  from: number,
  to: number,
): Records {
  const { kernel, store } = tools;
  const slices = { records: store.getFloat64s(segment.slices), firstRows: store.getUint32s(segment.firstRows) };
  const pieces = kernel.make(segment.pieces[side].length, (target) => store.read(segment.pieces[side], target));
  return gather(tools, slices, pieces, from, to);
}
