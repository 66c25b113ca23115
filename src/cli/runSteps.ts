import { mayRepeat, runStrategy } from '../app/runStrategy';
import { columnsOfSteps, stepResult } from '../app/stepResult';
import { tasksOf } from '../engine/phases/stages';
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
}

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
      ran.push({ ...settled, sources, run });
    });
  }
  return ran;
}

export async function reportsOf(steps: RanStep[], task: Task): Promise<Report[]> {
  const reports: Report[] = [];
  for (const { step, run, isGuess } of steps) {
    const account = await run.account(task);
    const findings = findingsUnder(account.findings, step);
    reports.push({
      ...account,
      ...account.tally,
      findings,
      tasks: tasksOf(account.stages),
      type: step.type,
      match: step.match,
      isGuess,
    });
  }
  return reports;
}
