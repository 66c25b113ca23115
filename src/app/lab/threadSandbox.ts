import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Exercise } from '../../lab/exercise';
import { Sandbox } from '../../lab/sandbox';

/** A sandbox on a thread of this process. The caller closes it. */
export const threadSandbox = (exercise: Exercise, distFolder: string): Sandbox =>
  new Sandbox(
    (receive, fail) =>
      new Worker(path.join(distFolder, 'lab', 'thread.js'), { env: {}, resourceLimits: { stackSizeMb: 64 } })
        .on('message', receive)
        .on('error', (error) => fail(String(error))),
    exercise,
  );
