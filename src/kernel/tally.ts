import { both, type Both } from '../join/sides';
import type { Handle } from './exports';
import type { Kernel } from './kernel';

/** The few groups that are largest by some measure, and how many had any of it. */
export interface Standing {
  count: number;
  best: { group: number; size: number }[];
}

export interface GroupCounts {
  pairs: number;
  records: Both<number>;
  /** Records whose group has none of the other side. */
  alone: Both<number>;
  manyToManyRecords: number;
  /** Matched groups, and the many-to-many ones among them, by the pairs that they make. */
  matched: Standing;
  manyToMany: Standing;
  /** Keys that one side alone has, and keys that it has more than once, by its records. */
  unmatched: Both<Standing>;
  repeated: Both<Standing>;
}

/** `sizes` has each group's left and right count, and `places` is how many of the largest are named. */
export function countGroups(kernel: Kernel, sizes: Handle, places: number): GroupCounts {
  const { buffer, byteOffset, length } = kernel.view(kernel.exports.tally(sizes, places));
  const numbers = new Float64Array(buffer, byteOffset, length / 8);
  let read = 0;
  // In the order in which assembly/tally.ts writes them.
  const number = (): number => numbers[read++]!;
  function standing(): Standing {
    const [count, best] = [number(), [] as Standing['best']];
    for (let place = 0; place < places; place++, read += 2)
      if (numbers[read]! > 0) best.push({ size: numbers[read]!, group: numbers[read + 1]! });
    return { count, best };
  }
  return {
    pairs: number(),
    records: both(number),
    alone: both(number),
    manyToManyRecords: number(),
    matched: standing(),
    manyToMany: standing(),
    unmatched: both(standing),
    repeated: both(standing),
  };
}
