import { checkExpectation } from '../findings/relationship';
import { explainRun } from '../findings/explainRun';
import { resolveKey, type KeyedTables } from '../join/columns';
import { both, SIDES, type Both, type Job, type KeyPart, type Side } from '../join/description';
import { MIB } from '../join/limits';
import type { TableInfo } from '../join/preview';
import { JoinError, type Finding } from '../join/problem';
import type { ReadReport, Reject, Table } from '../tables/table';
import type { KeyGroups } from './keyGroups';
import { DayOrders, keyReader } from './keyReaders';
import { map, type MapOutput, type Split } from './map';
import { shuffle } from './shuffle';
import { tally, type Tally } from './tally';
import { checkpoint, type Task } from './task';

const SPLIT_BYTES = 8 * MIB;

/** A job whose inputs are already open. */
export type JobSettings = Omit<Job, Side>;

/** A job that has been mapped and shuffled. Any join type can be reduced from it. */
export interface Shuffled extends KeyedTables {
  tables: Both<TableInfo>;
  groups: KeyGroups;
  tally: Tally;
  blankRows: Both<number>;
  rejects: Reject[];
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

export async function runJob(
  sources: Both<Table>,
  job: JobSettings,
  task: Task = {},
  splitBytes = SPLIT_BYTES,
): Promise<Shuffled> {
  const { tables, keyColumns } = keyTables(sources, job.on);
  const outputs: MapOutput[] = [];

  async function mapSide(side: Side): Promise<ReadReport> {
    const bytesBefore = side === 'right' ? tables.left.bytes : 0;
    const columns = keyColumns[side];
    // No date can be keyed until its whole column has been seen.
    const dayOrders = DayOrders.areNeeded(job) ? new DayOrders(columns, job) : undefined;
    const waiting: Split[] = [];
    let firstRow = 0;
    let done = 0;
    const mapWaiting = async (): Promise<void> => {
      const keys = keyReader(columns, job, dayOrders?.decide(tables[side]));
      for (const split of waiting.splice(0)) {
        outputs.push(map(split, keys, job.reducers));
        await checkpoint(task, 'map', done);
      }
    };
    const report = await sources[side].read(
      splitBytes,
      async (batch, bytesRead) => {
        waiting.push({ side, batch, firstRow });
        firstRow += batch.starts.length;
        done = (bytesBefore + bytesRead) / (tables.left.bytes + tables.right.bytes);
        dayOrders?.add(batch);
        await (dayOrders ? checkpoint(task, 'map', done) : mapWaiting());
      },
      job,
    );
    await mapWaiting();
    return report;
  }

  const reports = { left: await mapSide('left'), right: await mapSide('right') };
  const groups = await shuffle(outputs, job.reducers, task);
  const counted = { tables, keyColumns, groups, tally: tally(groups) };
  checkExpectation(counted, job);
  return {
    ...counted,
    blankRows: both((side) => reports[side].blankRows),
    rejects: SIDES.flatMap((side) => reports[side].rejects ?? []),
    findings: [...SIDES.flatMap((side) => reports[side].findings), ...explainRun(counted, job, sources)],
    wantsBom: sources.left.wantsBom || sources.right.wantsBom,
    jsonColumns: both((side) => sources[side].jsonColumns ?? []),
  };
}
