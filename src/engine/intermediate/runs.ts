import type { Side } from '../../join/sides';
import type { Keys, Records } from '../../kernel/exports';
import { countOf, sort } from '../../kernel/sorting';
import type { Budget } from '../runtime/budget';
import type { Extent } from '../runtime/portions';
import type { Tools } from '../runtime/tools';

/** Some records of one input, in the order of their partitions and keys. */
export interface SortedRun {
  /** The tag: all that a reducer has to tell the two inputs apart. */
  side: Side;
  /** The row that its records count theirs from. */
  firstRow: number;
  count: number;
  keys: Extent;
  records: Extent;
  /** Sort keys: its first, some at even steps, and its last. */
  samples: string[];
}

/** A range of keys is to have about half a split of records. */
export const SAMPLES_PER_RANGE = 16;
const sampleInterval = ({ splitBytes }: Budget): number => Math.ceil(splitBytes / 2 / SAMPLES_PER_RANGE);

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** As much as is sorted at once. */
export const sortBufferBytes = ({ splitBytes }: Budget): number => 2.5 * splitBytes;

/** Runs of like data have like keys in like places, so the nth of them is sampled at other places than the rest. */
export function storeRun({ kernel, store, budget }: Tools, records: Records, keys: Keys, n: number) {
  const count = countOf(kernel, records);
  const sorted = sort(kernel, records, keys, sampleInterval(budget), (n * GOLDEN_RATIO) % 1);
  return {
    count,
    keys: store.putSorted(sorted.keys),
    records: store.putSorted(sorted.records),
    samples: sorted.samples,
  };
}

export const bytesIn = (runs: SortedRun[]): number =>
  runs.reduce((sum, { keys, records }) => sum + keys.length + records.length, 0);
