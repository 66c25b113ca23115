// Records that reach a task without a merge: a salt's share of a hot key, or those that a filter ruled out.
import { both, type Both } from '../../join/sides';
import type { Records } from '../../kernel/exports';
import { Kernel } from '../../kernel/kernel';
import { piecesOf } from '../../kernel/sorting';
import { packPortions, sizeOf, type Portion } from '../runtime/portions';
import type { Store } from '../runtime/store';
import type { Tools } from '../runtime/tools';
import { volumeOfGroup, type Reducible } from './segment';

/** Some stored records, in input order. */
export interface Pile extends Portion {
  count: number;
  /** The row that they count theirs from. */
  firstRow: number;
}

/** Deals `count` records into so many piles in turn. */
export function storePiles({ kernel, store }: Tools, records: Records, count: number, piles: number): Pile[] {
  const [dealt, ends] = kernel.fields(kernel.exports.dealRecords(records, piles), 2);
  const extent = store.put(kernel.view(dealt!));
  const bounds = kernel.numbers(ends!);
  return Array.from({ length: Math.min(piles, count) }, (_, pile) => {
    const [start, end] = bounds.subarray(pile);
    return { ...extent, start: start!, end: end!, count: Math.ceil((count - pile) / piles), firstRow: 0 };
  });
}

/** Piles as one group, which is reduced as a shuffle's are. The records of a `keyless` one match nothing. */
export function groupOf(store: Store, piles: Both<Pile[]>, keyless: boolean): Reducible {
  const records = both((side) => piles[side].reduce((sum, { count }) => sum + count, 0));
  const { left, right } = records;
  const all = [...piles.left, ...piles.right];
  const firstSlice = { left: 0, right: piles.left.length };
  return {
    keyless,
    groups: 1,
    volume: volumeOfGroup({ left, right, keyless }),
    records,
    bytes: both((side) => sizeOf(piles[side])),
    keyBytes: both(() => 0),
    sizes: store.put(Uint32Array.of(left, right)),
    pieces: both((side) => {
      const counts = piles[side].map(({ count }) => count);
      return Kernel.use((kernel) => store.put(kernel.view(piecesOf(kernel, counts, firstSlice[side]))));
    }),
    slices: store.put(packPortions(all)),
    firstRows: store.put(Uint32Array.from(all, ({ firstRow }) => firstRow)),
    // It has no place in the key order, so no spill file is freed on its account.
    firstFile: 0,
  };
}
