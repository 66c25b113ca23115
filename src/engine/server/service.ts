import { suggestKeys } from '../../findings/keySuggestions';
import { both } from '../../join/description';
import { cancelled } from '../../join/problem';
import type { Run } from '../../join/run';
import { forwardRun, type EngineApi, type EngineEvents } from '../../protocol';
import { openTables } from '../../tables/openTables';
import { previewLines } from '../../tables/previewLines';
import { pagedRun } from '../pagedRun';
import { resultOutput, unmatchedOutput } from '../reduce';
import { runJob, type Shuffled } from '../runJob';
import { saveOutput, saveParts, saveRejects } from '../saveOutput';

interface Finished {
  shuffled: Shuffled;
  run: Run;
  inputs: string[];
}

/** The engine as one panel uses it: one job at a time, kept for paging and saving. */
export function engineService(events: EngineEvents): EngineApi {
  let finished: Finished | undefined;
  let mapping = new AbortController();
  let saving = new AbortController();
  const task = ({ signal }: AbortController) => ({ signal, onProgress: events.progress });

  const current = (): Finished => {
    // A question about a run that has since been replaced.
    if (!finished) throw cancelled();
    return finished;
  };

  return {
    ...forwardRun(() => current().run),

    async preview(job, unsaved) {
      const tables = await openTables(job, unsaved);
      return { tables: both((side) => tables[side].info), candidates: suggestKeys(tables) };
    },

    firstLines: (input) => previewLines(input),

    async start(job, unsaved) {
      mapping.abort();
      const own = (mapping = new AbortController());
      finished = undefined;
      const shuffled = await runJob(await openTables(job, unsaved, own.signal), job, task(own));
      if (own.signal.aborted) throw cancelled();
      finished = { shuffled, run: pagedRun(shuffled), inputs: [job.left.path, job.right.path] };
      return finished.run.summary();
    },

    async save(rows, file) {
      const { shuffled, inputs } = current();
      // The save dialog has already asked about replacing.
      const target = { path: file, replace: true, inputs };
      if ('parts' in rows) return saveParts(shuffled, rows.parts, target, task(saving));
      if ('rejects' in rows) return saveRejects(shuffled, target);
      const output = 'result' in rows ? resultOutput(shuffled, rows.result) : unmatchedOutput(shuffled, rows.unmatched);
      return saveOutput(shuffled, output, target, task(saving));
    },

    cancelJob: async () => mapping.abort(),

    async cancelSave() {
      saving.abort();
      saving = new AbortController();
    },
  };
}
