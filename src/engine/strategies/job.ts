// What every strategy begins and ends with.
import type { SharedColumn } from '../../join/columns/columns';
import type { Job } from '../../join/description';
import type { JoinType } from '../../join/joinTypes';
import { checkPairs, keyingOf } from '../../join/keys/keying';
import { both, SIDES, type Both, type Side } from '../../join/sides';
import type { StrategyOptions } from '../../join/strategies/strategies';
import { keyTables } from '../../tables/keyTables';
import type { Table } from '../../tables/table';
import type { InputPass, MapInput } from '../phases/inputPass';
import { countersOf, type Stages } from '../phases/stages';
import { needsSurvey, surveyed } from '../phases/surveyPhase';
import type { Account, Joined } from '../results/joined';
import { checkpoint, within, type OnDone, type Task } from '../runtime/task';
import type { Engine } from '../tasks';

/** A job whose inputs are already open. */
export interface JobSettings extends Omit<Job, Side> {
  /** The columns that any result will be asked for. Left out, all. */
  columns?: Both<number[]>;
  /** A diff's. */
  shared?: SharedColumn[];
}

/** Other strategies than reduce-side may serve only the type that they were run for. */
export interface StrategySettings extends JobSettings, StrategyOptions {
  type: JoinType;
}

export type Heading = Omit<Joined, 'rows' | 'parts' | 'account'>;

/** Finds the key's columns, and surveys the inputs that need it. `onMapped` takes the rest of the map phase's progress. */
export async function prepare(engine: Engine, sources: Both<Table>, job: JobSettings, task: Task) {
  const { setAside, mappers } = job;
  const keyed = { ...keyTables(sources, job.on), shared: job.shared };
  checkPairs(keyed, job);
  const keying = keyingOf(keyed, job);
  const inputs = both((side): MapInput => {
    return { side, table: sources[side], keying: keying[side], columns: job.columns?.[side], setAside };
  });
  const bytes = keyed.tables.left.bytes + keyed.tables.right.bytes;
  const onDone: OnDone = (share) => checkpoint(task, 'map', share, bytes);
  let done = 0;
  for (const side of SIDES) {
    const from = done;
    if (needsSurvey(inputs[side], mappers)) done += sources[side].info.bytes / Math.max(1, bytes) / 2;
    inputs[side] = await surveyed(engine, inputs[side], mappers, within(onDone, from, done));
  }
  const wantsBom = sources.left.wantsBom || sources.right.wantsBom;
  const heading: Heading = { ...keyed, workspace: engine, wantsBom, bytes };
  return { heading, inputs, onMapped: within(onDone, done, 1) };
}

/** The part of an account that comes from reading the inputs, and from counting the tasks. */
export function accountOf({ keyColumns, comparisons }: Heading, passes: Both<InputPass>, stages: Stages) {
  const tables = both((side) => passes[side].info);
  const reports = both((side) => passes[side].report);
  return {
    tables,
    keyColumns,
    comparisons,
    stages,
    counters: countersOf(stages, tables),
    blankRows: both((side) => reports[side].blankRows),
    rejects: SIDES.map((side) => passes[side].rejects),
    findings: SIDES.flatMap((side) => reports[side].findings),
  } satisfies Partial<Account>;
}
