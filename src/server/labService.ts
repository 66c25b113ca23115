import path from 'node:path';
import { openExercise } from '../app/lab/openLab';
import { threadSandbox } from '../app/lab/threadSandbox';
import { Servers } from '../app/servers';
import type { Resources } from '../engine/runtime/budget';
import type { ServerAccess } from '../join/inputs/access';
import { cancelled } from '../join/problem';
import type { Sandbox } from '../lab/sandbox';
import type { EngineApi } from '../protocol';

type LabService = Pick<EngineApi, 'setExercise' | 'markAnswer'> & { closeLab: () => void };

/** A panel's lab. The interpreter lies beside the workers' script, and is not even read until there is an answer to mark. */
export function labService(host: ServerAccess, { workerScript = '' }: Resources): LabService {
  let opening = new AbortController();
  let sandbox: Sandbox | undefined;

  function closeLab(): void {
    opening.abort();
    sandbox?.close();
    sandbox = undefined;
  }

  return {
    closeLab,

    async setExercise(join, unsaved) {
      closeLab();
      const { signal } = (opening = new AbortController());
      const exercise = await Servers.use(host, signal, ({ all }) =>
        openExercise(join, unsaved, { signal, servers: all }),
      );
      if (signal.aborted) throw cancelled();
      sandbox = threadSandbox(exercise, path.dirname(workerScript));
      return exercise;
    },

    async markAnswer(source) {
      if (!sandbox) throw cancelled();
      return sandbox.mark(source);
    },
  };
}
