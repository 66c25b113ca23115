// Whether a column holds numbers or times is judged from its first rows, and the order of day and month is looked for
// only once a date needs it. So most inputs are read once, and a surprise starts the map again.
import { awaitsDayOrder, axesOf, fits, likelyScale, votesIn, type Axis } from '../../../join/keys/axes';
import type { KeyedTables } from '../../../join/columns/columns';
import type { Job } from '../../../join/description';
import { JoinError } from '../../../join/problem';
import { both, type Both, type Side } from '../../../join/sides';
import { message } from '../../../messages';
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
  const votes = votesIn(
    job,
    both((side) => inputs[side].table.info.firstRows),
  );
  const scales = votes.map(likelyScale);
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
    } else if (axis.scale === 'number' && votes[n]!.number === 0 && fits(text, 'time')) {
      scales[n] = 'time';
      axes = axesOf(job, job, scales);
    } else throw unreadable(passes[side], axis, misfit);
  }
}

function unreadable({ input, splits }: InputPass, { side, column, scale, matching }: Axis, misfit: Misfit): JoinError {
  const { name, columns } = input.table.info;
  const { line, part } = placeOf(splits, misfit.row, misfit.line);
  const value = misfit.text;
  const where = { file: part ?? name, line, row: misfit.row + 1, column: columns[column]! };
  const isOfOtherScale = fits(value, scale === 'time' ? 'number' : 'time');
  return new JoinError(message('cannotCompare', { ...where, value, expected: isOfOtherScale ? scale : undefined }), {
    place: line === undefined ? undefined : { side, line, part },
    // A word such as NA may well stand for no value, but a figure is more likely misspelt.
    remedy: /\d/.test(value) ? undefined : { option: 'nulls', value: [...(matching.nulls ?? []), value] },
  });
}
