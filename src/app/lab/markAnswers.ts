import { availableParallelism } from 'node:os';
import { cancelled, problemOf } from '../../join/problem';
import { failedWith, type Attempt } from '../../lab/attempt';
import { LAB_LIMITS, type Exercise } from '../../lab/exercise';
import { markRows } from '../../lab/marking/marks';
import type { Sandbox } from '../../lab/sandbox';
import { isModule, readAnswer, textsOf } from './answerFiles';
import { OutputReader } from './readOutput';
import { threadSandbox } from './threadSandbox';

/** Each may take all of an answer's memory. */
const MOST_THREADS = 4;

/** Marks modules and outputs, a few at a time, and yields them in order. Whatever is wrong with one is its own mark. */
export async function* markAnswers(
  exercise: Exercise,
  files: string[],
  distFolder: string,
  signal: AbortSignal,
): AsyncGenerator<[file: string, attempt: Attempt]> {
  const outputs = new OutputReader(exercise);
  const threads = Math.min(availableParallelism(), MOST_THREADS);
  const sandboxes = Array.from({ length: threads }, () => threadSandbox(exercise, distFolder));
  const finished = new AbortController();
  const stopped = AbortSignal.any([signal, finished.signal]);
  stopped.addEventListener('abort', () => sandboxes.forEach((sandbox) => sandbox.close()));

  async function mark(file: string, sandbox: Sandbox): Promise<Attempt> {
    try {
      if (!isModule(file)) return { remarks: [], marks: markRows(exercise, await outputs.read(file)) };
      const [source] = await textsOf(Buffer.concat(await readAnswer(file, LAB_LIMITS.sourceBytes)));
      stopped.throwIfAborted();
      return await sandbox.mark(source!);
    } catch (error) {
      return failedWith(problemOf(error).message);
    }
  }

  const waiting = files.map((file) => {
    let settle!: (attempt: Attempt) => void;
    return { file, marked: new Promise<Attempt>((resolve) => (settle = resolve)), settle };
  });
  const queue = waiting.values();
  async function work(sandbox: Sandbox): Promise<void> {
    for (const { file, settle } of queue)
      settle(stopped.aborted ? failedWith(cancelled().problem.message) : await mark(file, sandbox));
  }
  for (const sandbox of sandboxes) void work(sandbox);

  try {
    for (const { file, marked } of waiting) {
      const attempt = await marked;
      if (signal.aborted) throw cancelled();
      yield [file, attempt];
    }
  } finally {
    finished.abort();
  }
}
