// Whether a column holds numbers or times is judged from its first rows, and the order of day and month is looked for
// only once a date needs it. So most inputs are read once, and a surprise starts the map again.
import { awaitsDayOrder, axesOf, likelyScale, scalesOf, type Axis } from '../../../join/keys/axes';
import type { KeyedTables } from '../../../join/columns/columns';
import type { Job } from '../../../join/description';
import type { Cell } from '../../../join/keys/keys';
import { JoinError } from '../../../join/problem';
import { inSweepOrder } from '../../../join/keys/comparisons';
import { both, SIDES, type Both, type Side } from '../../../join/sides';
import { message } from '../../../messages';
import type { Table } from '../../../tables/table';
import type { SplitTask } from '../../intermediate/intake';
import type { SortedRun } from '../../intermediate/runs';
import type { OnDone } from '../../runtime/task';
import type { Engine } from '../../tasks';
import type { Misfit } from '../../tasks/sweep/mapSwept';
import { eachSplit, InputPass, type MapInput } from '../inputPass';
import { placeOf } from '../stages';
import { surveyed } from '../surveyPhase';

type Settings = KeyedTables & Pick<Job, 'match' | 'nulls' | 'reducers'>;

/** Maps both inputs, with the first comparison's value in the sort key. */
export async function mapAlong(engine: Engine, inputs: Both<MapInput>, job: Settings, onDone: OnDone) {
  const parts = inSweepOrder(job.comparisons ?? []);
  const cellsOf = (n: number, rowsOf: (table: Table) => Cell[][]) =>
    SIDES.flatMap((side) => rowsOf(inputs[side].table).map((row) => row[parts[n]![side]]));
  const scales = parts.map((_, n) => likelyScale(cellsOf(n, ({ info }) => info.firstRows)) ?? 'number');
  const rejudged = new Set<number>();
  let axes = axesOf(job, job, scales);
  for (;;) {
    const passes = both((side) => new InputPass(engine, inputs[side]));
    const partitioning = both((side) => ({ keying: inputs[side].keying, axes: axes[side], reducers: job.reducers }));
    const map = (task: SplitTask) => engine.perform('mapSwept', { ...task, partitioning: partitioning[task.side] });
    const runs: SortedRun[] = [];
    let misfit: (Misfit & { side: Side }) | undefined;
    for await (const split of eachSplit(engine, [passes.left, passes.right], map, onDone)) {
      const { rowsBefore } = split.place;
      misfit = split.misfit && { ...split.misfit, side: split.task.side, row: rowsBefore + split.misfit.row };
      if (misfit) break;
      for (const run of split.runs) runs.push({ ...run, firstRow: rowsBefore + run.firstRow });
    }
    if (!misfit) return { passes, partitioning, runs };

    const { side, axis: n, text } = misfit;
    const axis = axes[side][n]!;
    if (awaitsDayOrder(axis, text)) {
      const { keying } = await surveyed(engine, { ...inputs[side], keying: [axis] }, undefined, () => onDone(0));
      // A column that leaves it open has no date that could be read both ways.
      axes[side][n] = { ...axis, dayOrder: keying[0]!.dayOrder ?? 'dmy' };
      continue;
    }
    scales[n] = likelyScale(cellsOf(n, ({ sample }) => sample)) ?? scalesOf(text)[0] ?? axis.scale;
    if (scales[n] === axis.scale || rejudged.has(n)) throw unreadable(passes[side], axis, misfit);
    rejudged.add(n);
    axes = axesOf(job, job, scales);
  }
}

function unreadable({ input, splits }: InputPass, { side, column, scale, matching }: Axis, misfit: Misfit): JoinError {
  const { name, columns } = input.table.info;
  const { line, part } = placeOf(splits, misfit.row, misfit.line);
  const value = misfit.text;
  const where = { file: part ?? name, line, row: misfit.row + 1, column: columns[column]! };
  const [found] = scalesOf(value);
  return new JoinError(
    message('cannotCompare', {
      ...where,
      value,
      scales: found && found !== scale ? { found, expected: scale } : undefined,
    }),
    {
      place: line === undefined ? undefined : { side, line, part },
      // A word such as NA may well stand for no value, but a figure is more likely misspelt.
      remedy: /\d/.test(value) ? undefined : { option: 'nulls', value: [...(matching.nulls ?? []), value] },
    },
  );
}
