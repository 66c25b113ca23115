import { availableParallelism, tmpdir } from 'node:os';
import { MIB } from '../../join/limits';

/** What a run may use. None of it changes the result. */
export interface Resources {
  threads?: number;
  /** In bytes. */
  memory?: number;
  tempDir?: string;
  /** The bundled `worker.ts`. Without it, all work is done on the calling thread. */
  workerScript?: string;
  /** The most of the budget that sorted records may take, where the rest has a better use. */
  keptBytes?: number;
}

/** How a run spends its resources. */
export interface Budget {
  /** With more than one, each is a worker. */
  threads: number;
  workerScript?: string;
  tempDir: string;
  /** Room for sorted records in memory. The rest is spilled. */
  storeBytes: number;
  /** Room for what every mapper holds, in all the threads together. */
  heldBytes: number;
  /** Room for that and those threads' buffers. Each worker leaves less of it, even while it is idle. */
  busyBytes: number;
  /** The more there are, the sooner the first can be freed. */
  spillFiles: number;
  /** The unit of work: what a mapper reads. All of a thread's buffers are in proportion to it. */
  splitBytes: number;
  /** The most runs that one merge takes a slice of. */
  fanIn: number;
}

export const DEFAULT_MEMORY = 512 * MIB;

/** Below this, starting workers takes longer than they save. */
const SMALL_INPUT = 4 * MIB;
const SPLIT = { least: MIB / 16, usual: 4 * MIB, most: 8 * MIB };
/** Each merge reads a little of every run. With more runs than this, larger splits are the lesser cost. */
const FEW_RUNS = 128;
const FAN_IN = 512;
/** A thread has a split's records twice over and their keys while it sorts, and rows on their way out. */
const SPLITS_PER_THREAD = 9;
/** A worker's own heap and code. */
const WORKER_BYTES = 16 * MIB;
/** The main thread's index of the runs, and what it has read and not yet collected. */
const MAIN_BYTES = 16 * MIB;
const MOST_SPILL_FILES = 32;
/** One buffer can be no larger everywhere. */
const MOST_STORE_BYTES = 2047 * MIB;
/** A hash table and its threads' buffers lie in one memory of 4 GiB, which must have room for the longest records too. */
const MOST_HELD_BYTES = 1000 * MIB;
const MOST_SHARING_THREADS = 8;

const clamp = (value: number, least: number, most: number): number =>
  Math.floor(Math.max(least, Math.min(most, value)));

export function budgetFor(resources: Resources, inputBytes: number): Budget {
  const { memory = DEFAULT_MEMORY, tempDir = tmpdir(), workerScript, keptBytes = Infinity } = resources;
  const wanted = workerScript && inputBytes > SMALL_INPUT ? (resources.threads ?? availableParallelism()) : 1;
  const threads = clamp(Math.min(memory / (2 * WORKER_BYTES), inputBytes / MIB), 1, wanted);
  const splitBytes = clamp(memory / threads / 32, SPLIT.least, clamp(inputBytes / FEW_RUNS, SPLIT.usual, SPLIT.most));
  const perThread = SPLITS_PER_THREAD * splitBytes + (threads > 1 ? WORKER_BYTES : 0);
  const spare = memory - threads * perThread - Math.min(MAIN_BYTES, memory / 4);
  return {
    threads,
    workerScript,
    tempDir,
    // Some systems charge for memory that is never touched, so a small join asks for little.
    storeBytes: clamp(spare, 0, Math.min(keptBytes, MOST_STORE_BYTES, 24 * MIB + 32 * inputBytes)),
    heldBytes: Math.min(memory / 2, MOST_HELD_BYTES),
    busyBytes: Math.max(memory / 2, memory - threads * WORKER_BYTES - MAIN_BYTES),
    spillFiles: clamp(inputBytes / (memory / 4), 1, MOST_SPILL_FILES),
    splitBytes,
    fanIn: FAN_IN,
  };
}

/** How much output one task makes, at most. */
export const mostRowBytes = ({ splitBytes }: Budget): number => Math.ceil(1.75 * splitBytes);

/** The same for a map-side join. A record's row is larger than the record, and a split's rows should fit one task. */
export const mostJoinedBytes = (budget: Budget): number => 2 * mostRowBytes(budget);

/** How many threads can work beside something that they share. */
export const threadsBeside = ({ busyBytes, splitBytes, threads }: Budget, bytes: number): number =>
  clamp((busyBytes - bytes) / (SPLITS_PER_THREAD * splitBytes), 1, Math.min(threads, MOST_SHARING_THREADS));

/** How many threads can each have a copy of something. */
export const threadsHolding = ({ heldBytes, busyBytes, splitBytes, threads }: Budget, bytes: number): number =>
  clamp(Math.min(heldBytes / bytes, busyBytes / (bytes + SPLITS_PER_THREAD * splitBytes)), 1, threads);
