import { isDeepStrictEqual } from 'node:util';
import { runJob, workspaceFor } from '../app/runJob';
import { stepResult } from '../app/stepResult';
import { pagedRun } from '../engine/results/paging/pagedRun';
import type { Shuffled } from '../engine/results/shuffled';
import type { Resources } from '../engine/runtime/budget';
import type { Task } from '../engine/runtime/task';
import { readSplitsOn } from '../engine/tasks';
import { inStep, stepsOf } from '../join/chain';
import { jobOf, resultOptionsOf, type Job, type UnsavedTexts } from '../join/description';
import { cancelled } from '../join/problem';
import type { InputRecord, PagedRun } from '../join/run/run';
import { openInputs } from '../tables/openTables';
import type { Server } from '../tables/servers/server';
import type { Table } from '../tables/table';

export interface Finished {
  job: Job;
  shuffled: Shuffled;
  run: PagedRun;
  /** Settles when no save is reading the run. */
  saved: Promise<unknown>;
}

export interface Means {
  resources: Resources;
  unsaved: UnsavedTexts;
  servers: Server[];
  task: Task;
  /** For the result of each step that another one reads. */
  maxRows?: number;
}

/** A panel's finished runs, one for each step. Each has its own workspace, so those after a change can go alone. */
export class StepRuns {
  private readonly finished: Finished[] = [];

  /** The runs of as many of the job's steps as are already finished. */
  of(job: Job): Finished[] {
    const steps = stepsOf(job);
    const missing = steps.findIndex((step, n) => !isDeepStrictEqual(this.finished[n]?.job, jobOf(step)));
    return this.finished.slice(0, missing < 0 ? steps.length : missing);
  }

  /** Runs the steps that are not yet finished, and gives the last. */
  async finish(job: Job, { resources, unsaved, servers, task, maxRows }: Means): Promise<Finished> {
    const steps = stepsOf(job);
    let inputs: Table[] | undefined;
    for (let n = this.of(job).length; n < steps.length; n++) {
      if (task.signal?.aborted) throw cancelled();
      void this.dropFrom(n);
      const step = jobOf(steps[n]!);
      const workspace = await workspaceFor(job, resources, unsaved, servers);
      try {
        inputs ??= await openInputs(job, unsaved, {
          signal: task.signal,
          servers,
          readSplits: readSplitsOn(workspace),
        });
        const [before, right] = [step.left.step, inputs[n + 1]!];
        const left = before
          ? await inStep(job, n - 1, () => stepResult(this.finished[n - 1]!.shuffled, before, task, maxRows))
          : inputs[0]!;
        const shuffled = await inStep(job, n, () => runJob(workspace, { left, right }, step, task));
        if (task.signal?.aborted) throw cancelled();
        this.finished.push({ job: step, shuffled, run: pagedRun(shuffled), saved: Promise.resolve() });
      } catch (error) {
        await workspace.close();
        throw task.signal?.aborted ? cancelled() : error;
      }
      // Or a long chain would keep a set of threads for every step.
      void this.finished[n - 1]?.shuffled.workspace.rest();
    }
    if (task.signal?.aborted) throw cancelled();
    return this.finished[steps.length - 1]!;
  }

  /** The records of the inputs that made one row of a job's left table. */
  async recordsBehind({ left: { step } }: Job, row: number): Promise<InputRecord[]> {
    if (!step) return [];
    const runs = this.of(step);
    if (runs.length < stepsOf(step).length) throw cancelled();
    const { run, shuffled } = runs.at(-1)!;
    const { left, right } = (await run.rows(resultOptionsOf(step), { offset: row, limit: 1 })).items[0]!.sources;
    const own = [
      ...(left && !step.left.step ? [{ ...left, input: 0, name: shuffled.tables.left.name }] : []),
      ...(right ? [{ ...right, input: runs.length, name: shuffled.tables.right.name }] : []),
    ];
    return [...(left ? await this.recordsBehind(step, left.row) : []), ...own];
  }

  async dropFrom(step: number): Promise<void> {
    const dropped = this.finished.splice(step);
    await Promise.all(dropped.map(({ saved, shuffled }) => saved.then(() => shuffled.workspace.close())));
  }
}
