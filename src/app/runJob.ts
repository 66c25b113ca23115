import type { Shuffled } from '../engine/results/shuffled';
import { budgetFor, type Resources } from '../engine/runtime/budget';
import type { JobSettings } from '../engine/strategies/job';
import { reduceSide } from '../engine/strategies/reduceSide';
import type { Task } from '../engine/runtime/task';
import { openEngine, type Engine } from '../engine/tasks';
import { explainRun } from '../findings/explainRun';
import { checkExpectation } from '../findings/relationship';
import type { Job, UnsavedTexts } from '../join/description';
import type { Both } from '../join/sides';
import { inputBytes } from '../tables/openTables';
import type { Server } from '../tables/servers/server';
import type { Table } from '../tables/table';

/** A workspace to suit a job's inputs. Its workers start while the tables are being opened. The caller closes it. */
export async function workspaceFor(job: Job, resources: Resources, unsaved: UnsavedTexts, servers: Server[]) {
  return openEngine(budgetFor(resources, await inputBytes(job, unsaved, servers)));
}

/** Maps and shuffles, holds the groups to what was expected of them, and explains them. */
export async function runJob(
  engine: Engine,
  sources: Both<Table>,
  job: JobSettings,
  task: Task = {},
): Promise<Shuffled> {
  const run = await reduceSide(engine, sources, job, task);
  checkExpectation(run, job);
  const findings = [...run.findings, ...(await explainRun(run, job, sources, task))];
  const explained: Shuffled = { ...run, findings, account: async () => explained };
  return explained;
}
