import type { SplitTask } from '../intermediate/intake';
import type { SortedRun } from '../intermediate/runs';
import type { OnDone } from '../runtime/task';
import type { Engine } from '../tasks';
import { eachSplit, type InputPass } from './inputPass';

/** Has every split of some inputs mapped. The runs are in input order, and count their rows from their input's first. */
export async function mapPhase(engine: Engine, passes: InputPass[], reducers: number, onDone: OnDone) {
  function map(task: SplitTask) {
    const { keying } = passes.find(({ input }) => input.side === task.side)!.input;
    return engine.perform('map', { ...task, partitioning: { keying, reducers } });
  }
  const all: SortedRun[] = [];
  for await (const { runs, place } of eachSplit(engine, passes, map, onDone)) {
    for (const run of runs) all.push({ ...run, firstRow: place.rowsBefore + run.firstRow });
  }
  return all;
}
