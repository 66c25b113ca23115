import { Kernel } from '../../kernel/kernel';
import type { Store } from './store';

/** Something that every mapper has a copy of, as from Hadoop's distributed cache. */
export interface Cached {
  id: number;
}

let lastId = 0;
export const newCached = (): Cached => ({ id: ++lastId });

/** They go when their run's store does. */
const copies = new WeakMap<Store, Map<number, [Kernel, unknown]>>();

/** This thread's copy, and the kernel that keeps it from task to task. The first task to ask for it loads it. */
export function resident<Copy>(store: Store, { id }: Cached, load: (kernel: Kernel) => Copy): [Kernel, Copy] {
  const own = copies.get(store) ?? new Map<number, [Kernel, unknown]>();
  copies.set(store, own);
  if (!own.has(id)) {
    const kernel = Kernel.take();
    own.set(id, [kernel, load(kernel)]);
    kernel.exports.keepAll();
  }
  const [kernel, copy] = own.get(id)!;
  kernel.exports.reset();
  return [kernel, copy as Copy];
}
