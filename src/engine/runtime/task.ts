import { setImmediate } from 'node:timers/promises';
import { cancelled } from '../../join/problem';
import type { Progress } from '../../join/run/run';

/** How long work is watched and stopped. */
export interface Task {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Gives the event loop a turn, so that a cancellation can arrive. */
export async function pause({ signal }: Task): Promise<void> {
  await setImmediate();
  if (signal?.aborted) throw cancelled();
}

function progressOf(phase: Progress['phase'], share: number, totalBytes: number): Progress {
  const done = Math.min(1, share);
  return { phase, done, bytes: Math.round(done * totalBytes), totalBytes };
}

/** Reports progress, and pauses. */
export async function checkpoint(task: Task, phase: Progress['phase'], done: number, totalBytes: number) {
  task.onProgress?.(progressOf(phase, done, totalBytes));
  await pause(task);
}

/** Told what share of some work is done. */
export type OnDone = (share: number) => Promise<void>;

/** For a part of the work, which takes it from one share to another. */
export const within =
  (onDone: OnDone, from: number, to: number): OnDone =>
  (share) =>
    onDone(share === 1 ? to : from + (to - from) * share);
