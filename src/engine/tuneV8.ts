import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Plan } from './plan';

/** For the whole process, and before its workers start. */
export function tuneV8({ threads, collectsEarly }: Plan): void {
  // With no core to spare, a worker that ran slow code while its fast code was compiled would only delay that.
  if (threads > 1 && threads >= availableParallelism()) setFlagsFromString('--no-concurrent-recompilation');
  if (collectsEarly) setFlagsFromString('--heap-growing-percent=30');
}
