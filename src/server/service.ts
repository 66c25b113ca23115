import type { ServerAccess } from '../join/inputs/access';
import { previewOf } from '../app/preview';
import { MIB } from '../join/limits';
import { cancelled, problemOf } from '../join/problem';
import { inputsOf, type Job, type UnsavedTexts } from '../join/description';
import type { Settings } from '../join/settings';
import { proposeChain } from '../app/proposeChain';
import type { Target } from '../tables/output/outputFile';
import { forwardRun, type EngineApi, type EngineEvents, type RowsToSave } from '../protocol';
import { Servers } from '../app/servers';
import { OpenStep } from '../app/openSteps';
import { inputBytes, openInputs } from '../tables/openTables';
import { previewLines } from '../tables/previewLines';
import { resultOutput, unmatchedOutput } from '../engine/results/output';
import type { Resources } from '../engine/runtime/budget';
import { saveOutput, saveParts, saveRejects } from '../app/saveOutput';
import { saveShown } from '../app/saveShown';
import type { Task } from '../engine/runtime/task';
import { hadoopService } from './hadoopService';
import { reportingRun } from '../app/reporting';
import type { Run } from '../join/run/run';
import { StrategyRuns } from './strategyRuns';
import { labService } from './labService';
import { StepRuns, type Finished } from './stepRuns';

/** A panel may stay open for days, so all but a small run waits on disk. */
const KEPT_BYTES = 32 * MIB;

interface OnShow {
  step: Finished;
  run: Run;
  strategies: StrategyRuns;
}

export interface EngineService extends EngineApi {
  /** Stops all work, and frees the run. */
  close(): Promise<void>;
}

/** The engine as one panel uses it: one join at a time, kept for paging and saving. */
export function engineService(host: EngineEvents & ServerAccess, resources: Resources = {}): EngineService {
  const runs = new StepRuns();
  /** The step on show. */
  let finished: OnShow | undefined;
  /** No result may be saved over one of these. */
  let inputs: string[] = [];
  let previewing = new AbortController();
  let mapping = new AbortController();
  let saving = new AbortController();
  const open = new AbortController();
  const hadoop = hadoopService(host);
  const { closeLab, ...lab } = labService(host, resources);
  const task = ({ signal }: AbortController): Task => ({ signal, onProgress: (progress) => host.progress(progress) });

  const meansFor = (unsaved: UnsavedTexts, { tempDir, maxRows }: Settings) => ({
    resources: { keptBytes: KEPT_BYTES, tempDir, ...resources },
    unsaved,
    maxRows,
  });

  const current = (): OnShow => {
    // A question about a run that has since been replaced.
    if (!finished) throw cancelled();
    return finished;
  };

  /** Stops any steps that are running, and runs those of a job that are not finished. */
  function finish(job: Job, unsaved: UnsavedTexts, settings: Settings, mostBytes = Infinity) {
    mapping.abort();
    const own = (mapping = new AbortController());
    return Servers.use({ ...host, tempDir: settings.tempDir }, own.signal, async ({ all: servers }) => {
      if (mostBytes < Infinity && (await inputBytes(job, unsaved, servers)) > mostBytes) return undefined;
      return runs.finish(job, { ...meansFor(unsaved, settings), servers, task: task(own) });
    });
  }

  return {
    ...forwardRun(() => current().run),
    ...hadoop,
    ...lab,

    preview(job, unsaved) {
      previewing.abort();
      const { signal } = (previewing = new AbortController());
      return Servers.use(host, signal, async (servers) => {
        const inputs = await openInputs(job, unsaved, { signal, servers: servers.all });
        return previewOf(await OpenStep.last(job, inputs), signal, job);
      });
    },

    listTables: (connection) => Servers.use(host, open.signal, (servers) => servers.listTables(connection)),

    firstLines: (input) => Servers.use(host, open.signal, (servers) => previewLines(input, servers.all)),

    proposeChain: (chosen, unsaved) =>
      Servers.use(host, open.signal, (servers) =>
        proposeChain(chosen, unsaved, { signal: open.signal, servers: servers.all }),
      ),

    async start(job, unsaved, settings = {}, areInputsUnchanged = false) {
      void finished?.run.cancelReports();
      finished = undefined;
      inputs = inputsOf(job).map(({ path }) => path);
      if (!areInputsUnchanged) void runs.dropFrom(0);
      const step = (await finish(job, unsaved, settings))!;
      const strategies = new StrategyRuns(host, job, meansFor(unsaved, settings));
      finished = { step, strategies, run: reportingRun(step.shuffled, strategies.measure, step.run) };
      return finished.run.summary();
    },

    async countSteps(chain, unsaved, settings = {}, areInputsUnchanged = false, mostBytes) {
      if (!areInputsUnchanged) void runs.dropFrom(0);
      inputs = inputsOf(chain).map(({ path }) => path);
      const problem = await finish(chain, unsaved, settings, mostBytes).then(() => undefined, problemOf);
      return {
        accounts: runs.of(chain).map(({ shuffled: { tally } }) => ({ rows: tally.rows, sides: tally.sides })),
        problem,
      };
    },

    recordsBehind: (row) => runs.recordsBehind(current().step.job, row),

    async save(rows, file, { maxRows } = {}) {
      const { step, strategies } = current();
      // The save dialog has already asked about replacing.
      const target = { path: file, replace: true, inputs };
      const result = 'result' in rows ? rows.result : 'parts' in rows ? rows.parts : undefined;
      const done =
        result && strategies.differ(result)
          ? strategies.save(result, 'parts' in rows, target, task(saving), maxRows)
          : save(step, rows, target, task(saving), maxRows);
      step.saved = Promise.allSettled([step.saved, done]);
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
      closeLab();
      await hadoop.cancelHadoop();
      await finished?.run.cancelReports();
      finished = undefined;
      await runs.dropFrom(0);
    },
  };
}

async function save(
  { shuffled, run }: Finished,
  rows: RowsToSave,
  target: Target,
  task: Task,
  maxRows?: number,
): Promise<void> {
  if ('parts' in rows) return saveParts(shuffled, resultOutput(shuffled, rows.parts, maxRows), target, task);
  if ('rejects' in rows) return saveRejects([shuffled], target);
  if ('shown' in rows) return saveShown({ shuffled, run }, rows.shown, target, task, maxRows);
  const output =
    'result' in rows ? resultOutput(shuffled, rows.result, maxRows) : unmatchedOutput(shuffled, rows.unmatched);
  return saveOutput(shuffled, output, target, task);
}
