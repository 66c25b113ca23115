import { availableParallelism, tmpdir } from 'node:os';
import { MIB } from '../join/limits';

/** What a run may use. None of it changes the result. */
export interface Resources {
  threads?: number;
  /** In bytes. */
  memory?: number;
  tempDir?: string;
  /** The bundled `threads/worker.ts`. Without it, all work is done on the calling thread. */
  workerScript?: string;
  /** The most of the budget that sorted records may take, where the rest has a better use. */
  keptBytes?: number;
}

/** How a run spends its resources. */
export interface Plan {
  /** With more than one, each is a worker. */
  threads: number;
  workerScript?: string;
  tempDir: string;
  /** Room for sorted records in memory. The rest is spilled. */
  storeBytes: number;
  /** The more there are, the sooner the first can be freed. */
  spillFiles: number;
  /** The unit of work: what a mapper reads, and the most that a reduce task writes. */
  splitBytes: number;
  /** Room for one block of each run in a merge, which bounds how many are merged at once. */
  mergeBytes: number;
  /** Sorted runs are read a block at a time. At most 64 KiB. */
  blockBytes: number;
  /** Pieces in one segment of the key groups. The rows of short records then fit in one reduce task. */
  segmentPieces: number;
  /** V8 lets garbage grow to four times what is in use, which a small budget has no room for. */
  collectsEarly: boolean;
}

export const DEFAULT_MEMORY = 512 * MIB;

/** Below this, starting workers takes longer than they save. */
const SMALL_INPUT = 4 * MIB;
const SPLIT = { least: MIB / 16, usual: 4 * MIB, most: 8 * MIB };
/** A reduce task reads a little of every run. With more runs than this, larger splits are the lesser cost. */
const FEW_RUNS = 128;
/** A thread has splits on their way in or out, and a sort buffer. */
const SPLITS_PER_THREAD = 6;
/** A worker's own heap and code. */
const WORKER_BYTES = 16 * MIB;
/** The main thread's index of blocks, and what it has read and not yet collected. */
const MAIN_BYTES = 32 * MIB;
const MOST_SPILL_FILES = 32;
/** One buffer can be no larger everywhere. */
const MOST_STORE_BYTES = 2047 * MIB;

const clamp = (value: number, least: number, most: number): number =>
  Math.floor(Math.max(least, Math.min(most, value)));

export function planFor(resources: Resources, inputBytes: number): Plan {
  const { memory = DEFAULT_MEMORY, tempDir = tmpdir(), workerScript, keptBytes = Infinity } = resources;
  const wanted = workerScript && inputBytes > SMALL_INPUT ? (resources.threads ?? availableParallelism()) : 1;
  const threads = clamp(Math.min(memory / (3 * WORKER_BYTES), inputBytes / MIB), 1, wanted);
  const splitBytes = clamp(memory / threads / 32, SPLIT.least, clamp(inputBytes / FEW_RUNS, SPLIT.usual, SPLIT.most));
  const mergeBytes = clamp(memory / threads / 8, SPLIT.least, 32 * MIB);
  const perThread = SPLITS_PER_THREAD * splitBytes + mergeBytes + (threads > 1 ? WORKER_BYTES : 0);
  const spare = memory - threads * perThread - Math.min(MAIN_BYTES, memory / 4);
  return {
    threads,
    workerScript,
    tempDir,
    // Some systems charge for memory that is never touched, so a small join asks for little.
    storeBytes: clamp(spare, 0, Math.min(keptBytes, MOST_STORE_BYTES, 4 * MIB + 16 * inputBytes)),
    spillFiles: clamp(inputBytes / (memory / 4), 1, MOST_SPILL_FILES),
    splitBytes,
    mergeBytes,
    blockBytes: 16 * 1024,
    segmentPieces: clamp(splitBytes / 96, 1, 65_536),
    collectsEarly: memory <= DEFAULT_MEMORY / 2,
  };
}
