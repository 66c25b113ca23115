import type { ServerAccess } from '../join/access';
import { previewOf } from '../app/preview';
import { MIB } from '../join/limits';
import { cancelled } from '../join/problem';
import type { Run } from '../join/run';
import { forwardRun, type EngineApi, type EngineEvents, type RowsToSave } from '../protocol';
import { Servers } from '../app/servers';
import { OpenStep } from '../app/openSteps';
import { openInputs, openTables } from '../tables/openTables';
import { previewLines } from '../tables/previewLines';
import { resultOutput, unmatchedOutput } from '../engine/results/output';
import { pagedRun } from '../engine/results/paging/pagedRun';
import type { Resources } from '../engine/runtime/budget';
import { runJob, workspaceFor } from '../app/runJob';
import type { Shuffled } from '../engine/results/shuffled';
import { saveOutput, saveParts, saveRejects } from '../app/saveOutput';
import type { Task } from '../engine/runtime/task';
import { readSplitsOn } from '../engine/tasks';
import { hadoopService } from './hadoopService';

/** A panel may stay open for days, so all but a small run waits on disk. */
const KEPT_BYTES = 32 * MIB;

interface Finished {
  shuffled: Shuffled;
  run: Run;
  inputs: string[];
  /** Settles when no save is reading the run. */
  saved: Promise<unknown>;
}

export interface EngineService extends EngineApi {
  /** Stops all work, and frees the run. */
  close(): Promise<void>;
}

/** The engine as one panel uses it: one job at a time, kept for paging and saving. */
export function engineService(host: EngineEvents & ServerAccess, resources: Resources = {}): EngineService {
  let finished: Finished | undefined;
  let previewing = new AbortController();
  let mapping = new AbortController();
  let saving = new AbortController();
  const open = new AbortController();
  const hadoop = hadoopService(host);
  const task = ({ signal }: AbortController): Task => ({ signal, onProgress: (progress) => host.progress(progress) });

  const current = (): Finished => {
    // A question about a run that has since been replaced.
    if (!finished) throw cancelled();
    return finished;
  };

  async function dropRun(): Promise<void> {
    const dropped = finished;
    finished = undefined;
    await dropped?.saved;
    await dropped?.shuffled.workspace.close();
  }

  return {
    ...forwardRun(() => current().run),
    ...hadoop,

    preview(job, unsaved) {
      previewing.abort();
      const { signal } = (previewing = new AbortController());
      return Servers.use(host, signal, async (servers) => {
        const inputs = await openInputs(job, unsaved, { signal, servers: servers.all });
        return previewOf(await OpenStep.last(job, inputs), signal, job.on.length > 0);
      });
    },

    listTables: (connection) => Servers.use(host, open.signal, (servers) => servers.mysql.listTables(connection)),

    firstLines: (input) => Servers.use(host, open.signal, (servers) => previewLines(input, servers.all)),

    async start(job, unsaved, { tempDir } = {}) {
      mapping.abort();
      const own = (mapping = new AbortController());
      void dropRun();
      return Servers.use(host, own.signal, async (servers) => {
        const workspace = await workspaceFor(
          job,
          { keptBytes: KEPT_BYTES, tempDir, ...resources },
          unsaved,
          servers.all,
        );
        try {
          const tables = await openTables(job, unsaved, {
            signal: own.signal,
            servers: servers.all,
            readSplits: readSplitsOn(workspace),
          });
          const shuffled = await runJob(workspace, tables, job, task(own));
          if (own.signal.aborted) throw cancelled();
          const inputs = [job.left.path, job.right.path];
          finished = { shuffled, run: pagedRun(shuffled), inputs, saved: Promise.resolve() };
        } catch (error) {
          await workspace.close();
          throw error;
        }
        return finished.run.summary();
      });
    },

    async save(rows, file, { maxRows } = {}) {
      const run = current();
      const done = save(run, rows, file, task(saving), maxRows);
      run.saved = Promise.allSettled([run.saved, done]);
      return done;
    },

    async cancelJob() {
      previewing.abort();
      mapping.abort();
    },

    async cancelSave() {
      saving.abort();
      saving = new AbortController();
    },

    async close() {
      for (const work of [open, previewing, mapping, saving]) work.abort();
      await hadoop.cancelHadoop();
      await dropRun();
    },
  };
}

async function save(
  { shuffled, inputs }: Finished,
  rows: RowsToSave,
  file: string,
  task: Task,
  maxRows?: number,
): Promise<void> {
  // The save dialog has already asked about replacing.
  const target = { path: file, replace: true, inputs };
  if ('parts' in rows) return saveParts(shuffled, resultOutput(shuffled, rows.parts, maxRows), target, task);
  if ('rejects' in rows) return saveRejects([shuffled], target);
  const output =
    'result' in rows ? resultOutput(shuffled, rows.result, maxRows) : unmatchedOutput(shuffled, rows.unmatched);
  return saveOutput(shuffled, output, target, task);
}
