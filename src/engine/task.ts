import { setImmediate } from 'node:timers/promises';
import { cancelled } from '../join/problem';
import type { Progress } from '../join/run';

/** How long work is watched and stopped. */
export interface Task {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Reports progress and gives the event loop a turn, so that a cancellation can arrive. */
export async function checkpoint({ signal, onProgress }: Task, phase: Progress['phase'], done: number): Promise<void> {
  onProgress?.({ phase, done: Math.min(1, done) });
  await setImmediate();
  if (signal?.aborted) throw cancelled();
}
