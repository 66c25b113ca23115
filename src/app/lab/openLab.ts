import { resultOutput } from '../../engine/results/output';
import { reduceToCells } from '../../engine/results/rows';
import type { Shuffled } from '../../engine/results/shuffled';
import { resultColumns } from '../../join/columns/columns';
import { compares } from '../../join/keys/comparisons';
import { jobOf, resultOptionsOf, type Join, type UnsavedTexts } from '../../join/description';
import { rowCount, RULES } from '../../join/joinTypes';
import type { Cell } from '../../join/keys/keys';
import { MIB } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { both, SIDES, type Both } from '../../join/sides';
import { LAB_LIMITS, textLength, type Exercise, type LabRecord } from '../../lab/exercise';
import { message } from '../../messages';
import { inputBytes, openTables } from '../../tables/openTables';
import type { Server } from '../../tables/servers/server';
import type { Table } from '../../tables/table';
import { runJob, workspaceFor } from '../runJob';

const tooLarge = (): JoinError =>
  new JoinError(message('labTooLarge', { limit: LAB_LIMITS.records, mebibytes: LAB_LIMITS.bytes / MIB }));

type Access = { signal?: AbortSignal; servers?: Server[] };

/** An exercise, and the run that it was taken from. */
export interface Lab {
  exercise: Exercise;
  run: Shuffled;
  sources: Both<Table>;
}

export const openExercise = (join: Join, unsaved: UnsavedTexts = {}, access: Access = {}): Promise<Exercise> =>
  withLab(join, unsaved, access, async ({ exercise }) => exercise);

/** Runs a join on the real engine, and keeps all its records and rows. The run lasts only as long as `use`. */
export async function withLab<T>(
  join: Join,
  unsaved: UnsavedTexts,
  access: Access,
  use: (lab: Lab) => Promise<T>,
): Promise<T> {
  const { servers = [], signal } = access;
  if (join.left.step) throw new JoinError(message('labNeedsTwo'));
  if (compares(join)) throw new JoinError(message('noComparingInLab'));
  if (join.diff) throw new JoinError(message('diffInLab'));
  if (join.on.length === 0) throw new JoinError(message('labNeedsKey'));
  if ((await inputBytes(join, unsaved, servers)) > LAB_LIMITS.bytes) throw tooLarge();
  const workspace = await workspaceFor(join, {}, unsaved, servers);
  try {
    const sources = await openTables(join, unsaved, access);
    const run = await runJob(workspace, sources, jobOf(join), { signal });
    refuseLarge(run, join);
    const exercise = exerciseOf(run, join, await resultRows(run, join, signal));
    return await use({ exercise, run, sources });
  } finally {
    await workspace.close();
  }
}

function refuseLarge({ tally, tables }: Shuffled, { type }: Join): void {
  for (const side of SIDES) {
    const [count, limit] = [tally.sides[side].records, LAB_LIMITS.records];
    if (count > limit) throw new JoinError(message('labTooManyRecords', { file: tables[side].name, count, limit }));
  }
  const [count, limit] = [tally.rows[type], LAB_LIMITS.rows];
  if (count > limit) throw new JoinError(message('labTooManyRows', { count, limit }));
}

/** Group after group, whatever order and strategy the join asks for. */
async function resultRows(run: Shuffled, join: Join, signal?: AbortSignal): Promise<Cell[][]> {
  const output = resultOutput(run, { ...resultOptionsOf(join), order: 'key', strategy: undefined });
  const batches: Cell[][][] = [];
  let length = 0;
  for await (const batch of reduceToCells(run, output, { signal })) {
    if ((length += textLength(batch)) > LAB_LIMITS.bytes) throw tooLarge();
    batches.push(batch);
  }
  return batches.flat();
}

function exerciseOf(run: Shuffled, join: Join, rows: Cell[][]): Exercise {
  const records = both((): LabRecord[] => []);
  let taken = 0;
  let length = 0;
  const groups = Array.from({ length: run.groups.count }, (_, group) => {
    const size = run.groups.size(group);
    for (const side of SIDES) {
      for (let n = 0; n < size[side]; n++) {
        const cells = run.groups.cells(group, side, n);
        // A packed file can be far larger than it looked.
        if ((length += textLength([cells])) > LAB_LIMITS.bytes) throw tooLarge();
        records[side].push({ ...run.groups.origin(group, side, n), side, group, cells });
      }
    }
    return {
      ...size,
      key: run.groups.key(group),
      rows: rows.slice(taken, (taken += rowCount(RULES[join.type], size))),
    };
  });
  for (const side of SIDES) records[side].sort((a, b) => a.row - b.row);

  const tables = both((side) => {
    const { name, columns, hasHeader } = run.tables[side];
    return { name, columns, hasHeader };
  });
  const { type, reducers } = join;
  const columns = resultColumns(run, join);
  return { type, reducers, tables, keyColumns: run.keyColumns, columns, files: fileNames(tables), records, groups };
}

/** The same on every system, and different even where a file is joined with itself. */
function fileNames(tables: Both<{ name: string }>): Both<string> {
  const { left, right } = both((side) => tables[side].name.replaceAll('\\', '/'));
  return { left, right: right === left ? `${right} (2)` : right };
}
