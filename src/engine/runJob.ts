import { checkExpectation } from '../findings/relationship';
import { explainRun } from '../findings/explainRun';
import { resolveKey, type KeyedTables } from '../join/columns';
import { both, SIDES, type Both, type Job, type KeyPart, type Side, type UnsavedTexts } from '../join/description';
import type { TableInfo } from '../join/preview';
import { JoinError, type Finding } from '../join/problem';
import type { Servers } from '../servers';
import { inputBytes } from '../tables/openTables';
import type { Table } from '../tables/table';
import { countersOf, type Counters } from './counters';
import { KeyGroups } from './keyGroups';
import { mapInputs } from './mapInputs';
import { planFor, type Resources } from './plan';
import { Rejects } from './rejects';
import { shuffle } from './shuffle';
import { bytesIn } from './sorting/sortedRun';
import { tally, type Tally } from './tally';
import { checkpoint, type Task } from './task';
import { Workspace } from './workspace';

/** A job whose inputs are already open. */
export type JobSettings = Omit<Job, Side>;

/** A job that has been mapped and shuffled. Any join type can be reduced from it, until its workspace is closed. */
export interface Shuffled extends KeyedTables {
  workspace: Workspace;
  tables: Both<TableInfo>;
  groups: KeyGroups;
  tally: Tally;
  counters: Counters;
  blankRows: Both<number>;
  rejects: Rejects;
  findings: Finding[];
  wantsBom: boolean;
  jsonColumns: Both<boolean[]>;
}

export function keyTables(sources: Both<Table>, on: KeyPart[]): Pick<Shuffled, 'tables' | 'keyColumns'> {
  const tables = both((side) => sources[side].info);
  try {
    return { tables, keyColumns: resolveKey(tables, on) };
  } catch (error) {
    const known = sources.left.keyProblem ?? sources.right.keyProblem;
    throw known ? new JoinError(known.message, known) : error;
  }
}

/** A workspace to suit a job's inputs. Its workers start while the tables are being opened. The caller closes it. */
export const workspaceFor = async (
  job: Job,
  resources: Resources,
  unsaved?: UnsavedTexts,
  servers?: Servers,
): Promise<Workspace> => Workspace.open(planFor(resources, await inputBytes(job, unsaved, servers)));

export async function runJob(
  workspace: Workspace,
  sources: Both<Table>,
  job: JobSettings,
  task: Task = {},
): Promise<Shuffled> {
  const { tables, keyColumns } = keyTables(sources, job.on);
  const rejects = new Rejects(workspace.store);
  const mapJob = { ...job, sources, keyColumns, rejects: job.setAside ? rejects : undefined };
  const mapped = await mapInputs(workspace, mapJob, task);
  const { mappers, runs, reports } = mapped;

  const bytes = bytesIn(runs);
  const merged = await shuffle(workspace, runs, job.reducers, (share) => checkpoint(task, 'shuffle', share, bytes));
  const widths = both((side) => tables[side].columns.length);
  const groups = new KeyGroups(workspace, merged.segments, mappers, job.reducers, widths);
  const counted = { tables, keyColumns, groups, tally: await tally(groups, task) };
  checkExpectation(counted, job);
  return {
    ...counted,
    workspace,
    counters: countersOf(counted, mapped, merged, workspace.store),
    blankRows: both((side) => reports[side].blankRows),
    rejects,
    findings: [...SIDES.flatMap((side) => reports[side].findings), ...(await explainRun(counted, job, sources, task))],
    wantsBom: sources.left.wantsBom || sources.right.wantsBom,
    jsonColumns: both((side) => sources[side].jsonColumns ?? []),
  };
}
