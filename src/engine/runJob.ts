import { resolveKey, type KeyedTables } from '../join/columns';
import { both, SIDES, type Both, type Job } from '../join/description';
import { keyLabel } from '../join/keys';
import { MIB } from '../join/limits';
import type { Finding } from '../join/problem';
import type { TableInfo } from '../join/preview';
import { message } from '../messages';
import type { Table } from '../tables/table';
import type { KeyGroups } from './keyGroups';
import { map, type MapOutput } from './map';
import { shuffle } from './shuffle';
import { tally, type Tally } from './tally';
import { checkpoint, type Task } from './task';

const SPLIT_BYTES = 8 * MIB;

/** A job that has been mapped and shuffled. Any join type can be reduced from it. */
export interface Shuffled extends KeyedTables {
  tables: Both<TableInfo>;
  groups: KeyGroups;
  tally: Tally;
  blankRows: Both<number>;
  findings: Finding[];
  wantsBom: boolean;
}

export async function runJob(
  sources: Both<Table>,
  { on, reducers }: Pick<Job, 'on' | 'reducers'>,
  task: Task = {},
  splitBytes = SPLIT_BYTES,
): Promise<Shuffled> {
  const tables = both((side) => sources[side].info);
  const keyColumns = resolveKey(tables, on);
  const outputs: MapOutput[] = [];
  const findings: Finding[] = [];
  const blankRows = both(() => 0);

  for (const side of SIDES) {
    const bytesBefore = side === 'right' ? tables.left.bytes : 0;
    let firstRow = 0;
    const report = await sources[side].read(splitBytes, async (batch, bytesRead) => {
      outputs.push(map({ side, batch, firstRow }, keyColumns[side], reducers));
      firstRow += batch.starts.length;
      await checkpoint(task, 'map', (bytesBefore + bytesRead) / (tables.left.bytes + tables.right.bytes));
    });
    findings.push(...report.findings);
    blankRows[side] = report.blankRows;
  }

  const groups = await shuffle(outputs, reducers, task);
  const counts = tally(groups);
  if (counts.worstManyToMany !== undefined) {
    const key = keyLabel(groups.key(counts.worstManyToMany), on.length);
    const { left, right } = groups.size(counts.worstManyToMany);
    findings.push({
      kind: 'many-to-many',
      message: message('manyToMany', { keys: counts.manyToMany, key, left, right }),
    });
  }
  const wantsBom = sources.left.wantsBom || sources.right.wantsBom;
  return { tables, keyColumns, groups, tally: counts, blankRows, findings, wantsBom };
}
