import { comparePhase } from '../engine/phases/comparePhase';
import { reducerReport } from '../engine/phases/stages';
import { surveyed } from '../engine/phases/surveyPhase';
import type { Shuffled } from '../engine/results/shuffled';
import { checkpoint, pause, type Task } from '../engine/runtime/task';
import type { JobSettings } from '../engine/strategies/job';
import { reduceSide } from '../engine/strategies/reduceSide';
import type { Engine } from '../engine/tasks';
import { explainRun } from '../findings/explainRun';
import { explainDiff, refuseRepeats } from '../findings/versions';
import type { SharedColumn } from '../join/columns/columns';
import { compares } from '../join/keys/comparisons';
import { cellKeying, sharedColumns } from '../join/diff/sharedColumns';
import { JoinError } from '../join/problem';
import { both, SIDES, type Both } from '../join/sides';
import { message } from '../messages';
import { keyTables } from '../tables/keyTables';
import type { Table } from '../tables/table';

/** A full join whose matched records are compared. It is written, paged and searched like any other. */
export async function runDiff(engine: Engine, sources: Both<Table>, job: JobSettings, task: Task): Promise<Shuffled> {
  if (compares(job)) throw new JoinError(message('diffNeedsEqualKey'), { usage: true });
  const shared = sharedColumns(keyTables(sources, job.on), job.diff?.ignore);
  const columns = await keyingOfCells(engine, sources, shared, job, task);
  const run = await reduceSide(engine, sources, { ...job, shared }, task);
  refuseRepeats(run);
  const findings = explainDiff(run, await explainRun(run, job, sources, task), shared, job);

  const { groups, tally, stages } = run;
  const changes = await comparePhase(engine, { segments: groups.segments, tally }, columns, (share) =>
    checkpoint(task, 'reduce', share, run.bytes),
  );
  const compared: Shuffled = {
    ...run,
    changes,
    stages: { ...stages, reducers: groups.byReducer.map(reducerReport) },
    findings: [...run.findings, ...findings],
    account: async () => compared,
  };
  return compared;
}

/** For each shared column that is compared. As with a key, dates cannot be read until their whole column is seen. */
async function keyingOfCells(
  engine: Engine,
  sources: Both<Table>,
  shared: SharedColumn[],
  job: JobSettings,
  task: Task,
) {
  const tables = both((side) => sources[side].info);
  const columns = shared.map((column) => (column.role === 'compared' ? cellKeying(tables, column, job) : undefined));
  const compared = columns.filter((column) => column !== undefined);
  for (const side of SIDES) {
    const input = {
      side,
      table: sources[side],
      keying: compared.map((column) => column[side]),
      setAside: job.setAside,
    };
    const { keying } = await surveyed(engine, input, undefined, () => pause(task));
    compared.forEach((column, n) => (column[side] = keying[n]!));
  }
  return columns;
}
