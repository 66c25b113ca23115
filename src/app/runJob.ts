import type { Shuffled } from '../engine/results/shuffled';
import { budgetFor, type Resources } from '../engine/runtime/budget';
import type { JobSettings } from '../engine/strategies/job';
import { reduceSide } from '../engine/strategies/reduceSide';
import type { Task } from '../engine/runtime/task';
import { openEngine, type Engine } from '../engine/tasks';
import { explainRun } from '../findings/explainRun';
import { checkExpectation } from '../findings/relationship';
import { compares } from '../join/keys/comparisons';
import type { Finding } from '../join/problem';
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
  if (job.diff) return (await import('./runDiff')).runDiff(engine, sources, job, task);
  if (compares(job)) return runCompared(engine, sources, job, task);
  const run = await reduceSide(engine, sources, job, task);
  checkExpectation(run, job);
  return withFindings(run, await explainRun(run, job, sources, task));
}

async function runCompared(engine: Engine, sources: Both<Table>, job: JobSettings, task: Task): Promise<Shuffled> {
  const { sweep } = await import('../engine/strategies/sweep');
  const { checkPartners, explainCompared } = await import('../findings/compared');
  const run = await sweep(engine, sources, job, task);
  checkPartners(run, job);
  return withFindings(run, explainCompared(run, job));
}

function withFindings(run: Shuffled, findings: Finding[]): Shuffled {
  const explained: Shuffled = { ...run, findings: [...run.findings, ...findings], account: async () => explained };
  return explained;
}
