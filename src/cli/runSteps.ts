import { runJob } from '../app/runJob';
import { mayRepeat, runStrategy } from '../app/runStrategy';
import { columnsOfSteps, stepResult } from '../app/stepResult';
import { tasksOf } from '../engine/phases/stages';
import type { StrategySettings } from '../engine/strategies/job';
import { MIB } from '../join/limits';
import type { Finding } from '../join/problem';
import type { Both } from '../join/sides';
import type { Table } from '../tables/table';
import { checkGuess } from '../findings/relationship';
import { inStep } from '../join/chain';
import { findingsUnder } from '../join/run/findingsUnder';
import type { Joined } from '../engine/results/joined';
import type { Task } from '../engine/runtime/task';
import type { Engine } from '../engine/tasks';
import type { KeyedJoin, SettledStep } from './openKeyed';
import type { Report } from './report';

export interface RanStep extends SettledStep {
  sources: Both<Table>;
  run: Joined;
  /** Set where they say more than the run's own. */
  findings?: Finding[];
}

/** Up to this size, a second pass over the inputs goes unnoticed. */
const SMALL_BYTES = 4 * MIB;

/** Runs a join, or each step of a chain in turn. They share one workspace, and so one memory budget. */
export async function runSteps(
  workspace: Engine,
  { join, inputs, steps }: KeyedJoin,
  task: Task,
  { maxRows, readsAllColumns }: { maxRows?: number; readsAllColumns: boolean },
): Promise<RanStep[]> {
  const columns = readsAllColumns ? [] : columnsOfSteps(steps);
  const ran: RanStep[] = [];
  for (const [n, settled] of steps.entries()) {
    const before = ran.at(-1);
    const left = before
      ? await inStep(join, n - 1, () => stepResult(before.run, before.step, task, maxRows))
      : inputs[0]!;
    const sources = { left, right: inputs[n + 1]! };
    const job = { ...settled.step, columns: columns[n], setAside: join.setAside };
    await inStep(join, n, async () => {
      const run = await runStrategy(workspace, sources, job, task);
      if (settled.isGuess && mayRepeat(run)) checkGuess(await run.account(task));
      ran.push({ ...settled, sources, run, findings: await fullFindings(workspace, sources, job, task) });
    });
  }
  return ran;
}

/** Map-side and Bloom never group the keys that have no partner, so small inputs are shuffled too, to explain those. */
async function fullFindings(workspace: Engine, sources: Both<Table>, job: StrategySettings, task: Task) {
  if (job.strategy !== 'map-side' && job.strategy !== 'bloom') return undefined;
  if (sources.left.info.bytes + sources.right.info.bytes > SMALL_BYTES) return undefined;
  const { findings } = await runJob(workspace, sources, { ...job, mappers: undefined }, task);
  // It tells of reducers that this join did not have.
  return findings.filter(({ kind }) => kind !== 'skew');
}

export async function reportsOf(steps: RanStep[], task: Task): Promise<Report[]> {
  const reports: Report[] = [];
  for (const { step, run, isGuess, findings } of steps) {
    const account = await run.account(task);
    reports.push({
      ...account,
      ...account.tally,
      findings: findingsUnder(findings ?? account.findings, step),
      tasks: tasksOf(account.stages),
      type: step.type,
      match: step.match,
      isGuess,
    });
  }
  return reports;
}
