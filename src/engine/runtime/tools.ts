import { copyBytes, Kernel } from '../../kernel/kernel';
import type { Budget } from './budget';
import type { Store } from './store';

/** What a task works with. */
export interface Tools {
  budget: Budget;
  store: Store;
  kernel: Kernel;
}

/** Takes bytes out of the kernel, into a borrowed buffer if they fit. */
export function copiedTo(home: Uint8Array, bytes: Uint8Array): Uint8Array {
  const copy = bytes.length > home.length ? new Uint8Array(bytes.length) : home.subarray(0, bytes.length);
  copyBytes(bytes, copy);
  return copy;
}

/** The same for one piece after another. */
export function keeperIn(home: Uint8Array): (bytes: Uint8Array) => Uint8Array {
  let used = 0;
  return (bytes) => copiedTo(home.subarray(used, (used += bytes.length)), bytes);
}

/** What a thread can be asked to do, by name. Requests and answers are plain data. */
export type TaskList = Record<string, (tools: Tools, request: never) => unknown>;

/** One thread, or several behind one door. */
export interface Performer {
  /** With `threads`, it goes to one of the first so many. */
  perform(name: string, request: unknown, threads?: number): Promise<unknown>;
}

export function performerOf(tasks: TaskList, store: Store, budget: Budget): Performer {
  async function perform(name: string, request: unknown): Promise<unknown> {
    const kernel = Kernel.take();
    try {
      return await tasks[name]!({ budget, store, kernel }, request as never);
    } finally {
      kernel.release();
    }
  }
  // One at a time, or each would need buffers of its own.
  let last: Promise<unknown> = Promise.resolve();
  return {
    perform(name, request) {
      const answer = last.then(() => perform(name, request));
      last = answer.catch(() => undefined);
      return answer;
    },
  };
}
