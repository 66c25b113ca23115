import type { Mark } from '../../kernel/exports';
import type { Kernel } from '../../kernel/kernel';
import type { Store } from './store';

/** Something that every mapper has at hand, as from Hadoop's distributed cache. */
export interface Cached {
  id: number;
}

let lastId = 0;
export const newCached = (): Cached => ({ id: ++lastId });

/** They go when their run's store does. */
const residents = new WeakMap<Store, Map<number, [unknown, Mark]>>();

/** What this thread keeps from task to task, with a kernel to work in. The first task to ask for it loads it. */
export function resident<Kept extends { kernel: Kernel }>(store: Store, { id }: Cached, load: () => Kept): Kept {
  const own = residents.get(store) ?? new Map<number, [unknown, Mark]>();
  residents.set(store, own);
  if (!own.has(id)) {
    const kept = load();
    own.set(id, [kept, kept.kernel.exports.mark()]);
  }
  const [kept, loaded] = own.get(id) as [Kept, Mark];
  kept.kernel.exports.rewind(loaded);
  return kept;
}
