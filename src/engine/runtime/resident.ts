import type { Mark } from '../../kernel/exports';
import { Kernel } from '../../kernel/kernel';
import type { Store } from './store';

/** Something that every mapper has a copy of, as from Hadoop's distributed cache. */
export interface Cached {
  id: number;
}

let lastId = 0;
export const newCached = (): Cached => ({ id: ++lastId });

interface Resident {
  kernel: Kernel;
  copy: unknown;
  loaded: Mark;
}

/** They go when their run's store does. */
const residents = new WeakMap<Store, Map<number, Resident>>();

/** This thread's copy, and the kernel that keeps it from task to task. The first task to ask for it loads it. */
export function resident<Copy>(store: Store, { id }: Cached, load: (kernel: Kernel) => Copy): [Kernel, Copy] {
  const own = residents.get(store) ?? new Map<number, Resident>();
  residents.set(store, own);
  if (!own.has(id)) {
    const kernel = Kernel.take();
    own.set(id, { kernel, copy: load(kernel), loaded: kernel.exports.mark() });
  }
  const { kernel, copy, loaded } = own.get(id)!;
  kernel.exports.rewind(loaded);
  return [kernel, copy as Copy];
}
