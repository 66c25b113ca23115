import { both } from '../../join/sides';
import { clipped, keepFirst, SHOWN, withClippedCells, type Attempt, type Remark, type Trace } from '../attempt';
import { allRecords, type Exercise } from '../exercise';
import type { Job, Reduced } from '../job';
import { codeMistakes, groupsIn } from './codeMistakes';
import { compare, type Comparison } from './compare';
import { marksOf } from './marks';
import { taggingOf, type Tagging } from './tags';

const isError = ({ kind }: Remark): boolean => kind === 'error';

/** Marks a module by the order of values that it did worst in. */
export function markJob(exercise: Exercise, job: Job): Attempt {
  const { pairs, fault } = job;
  if (fault) return { remarks: keepFirst(job.remarks, SHOWN.remarks, isError), fault };
  const runs = job.runs.map((run) => {
    const comparison = compareCalls(exercise, run.calls);
    const faults = comparison.groups.filter(({ isRight }) => !isRight).length + run.remarks.filter(isError).length;
    return { ...run, comparison, faults };
  });
  const { calls, comparison, remarks } = runs.reduce((worst, run) => (run.faults > worst.faults ? run : worst));
  const tagging = taggingOf(pairs);
  const evidence = { pairs, calls, comparison, isTagged: tagging.isTagged, orders: runs.map((run) => run.comparison) };
  // After an exception in `map`, that is the thing to mend.
  const mistakes = job.remarks.some(isError) ? [] : codeMistakes(exercise, evidence);
  return {
    remarks: keepFirst([...job.remarks, ...remarks], SHOWN.remarks, isError),
    marks: marksOf(exercise, comparison, mistakes),
    trace: traceOf(exercise, job, calls, comparison, tagging),
  };
}

function compareCalls(exercise: Exercise, calls: Reduced[]): Comparison {
  const rows = calls.flatMap((call) => {
    const groups = groupsIn(call);
    return call.rows.map(({ cells }) => ({ cells, group: groups.length === 1 ? groups[0] : undefined }));
  });
  const comparison = compare(exercise, rows);
  for (const group of calls.filter(({ threw }) => threw).flatMap(groupsIn)) comparison.groups[group]!.isRight = false;
  return comparison;
}

function traceOf(exercise: Exercise, job: Job, calls: Reduced[], comparison: Comparison, tagging: Tagging): Trace {
  const sent = both(() => Array<number>(exercise.reducers).fill(0));
  let written = 0;
  const all = calls.map((call, index) => {
    for (const { record } of call.pairs) sent[record.side][call.reducer]!++;
    const rowsBefore = (written += call.rows.length) - call.rows.length;
    const groups = groupsIn(call);
    return { call, index, rowsBefore, groups, isRight: groups.every((group) => comparison.groups[group]!.isRight) };
  });
  const mapped = new Set(job.pairs.map(({ record }) => record));
  return {
    isTagged: tagging.isTagged,
    sent,
    unmapped: allRecords(exercise)
      .filter((record) => !mapped.has(record))
      .slice(0, SHOWN.values)
      .map(withClippedCells),
    callCount: calls.length,
    calls: keepFirst(all, SHOWN.groups, ({ isRight }) => !isRight).map(({ call, groups, ...place }) => ({
      ...place,
      key: clipped(call.key),
      hash: call.hash,
      reducer: call.reducer,
      size: both((side) => call.pairs.filter(({ record }) => record.side === side).length),
      values: call.pairs.slice(0, SHOWN.values).map((pair) => ({
        record: withClippedCells(pair.record),
        nth: pair.nth,
        json: clipped(pair.json),
        text: tagging.textOf(pair),
      })),
      taken: call.taken,
      rows: call.rows.slice(0, SHOWN.rows).map((row, n) => ({
        ...withClippedCells(row),
        isWrong: comparison.got[place.rowsBefore + n]!.isWrong,
      })),
      rowCount: call.rows.length,
      groups: groups.slice(0, SHOWN.groups).map((group) => exercise.groups[group]!.key),
    })),
  };
}
