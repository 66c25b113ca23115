// A student's job: map, shuffle and reduce, as Hadoop would run them.
import { hashKey, reducerFor, type Cell } from '../../join/keys/keys';
import { MIB } from '../../join/limits';
import { SIDES } from '../../join/sides';
import { clipped, SHOWN, withClippedCells, type Remark, type Whereabouts } from '../attempt';
import { allRecords, groupBy, textLength, wantedRows, type Exercise, type LabRecord } from '../exercise';
import type { Job, KeyGroup, Pair, Reduced } from '../job';
import type { Interpreter, TaskOutcome } from './interpreter';
import type { Allowance, Task } from './journal';

/** A job with more records and rows than this is tried in fewer orders, to leave it its time. */
const SMALL_JOB = 10_000;
const SEEDS = { small: [1, 2, 3, 4], large: [1] };

export function runJob(interpreter: Interpreter, exercise: Exercise): Job {
  const records = allRecords(exercise);
  const rows = [...records.map(({ cells }) => cells), ...wantedRows(exercise)];
  const allowance: Allowance = {
    outputs: 100_000 + 2 * rows.length,
    characters: 8 * MIB + 4 * textLength(rows),
    remarks: SHOWN.remarks,
  };
  const job: Job = { pairs: [], remarks: [], runs: [] };

  for (const side of SIDES) {
    const file = exercise.files[side];
    const inputs = exercise.records[side];
    const task: Task = { name: 'map', file, inputs: inputs.map(({ cells }) => cells) };
    const outcome = interpreter.run('map', JSON.stringify(task), allowance);
    const { remarks, fault } = placed(outcome, (n) => ({ record: withClippedCells(inputs[n]!), file }));
    job.remarks.push(...(side === 'left' ? outcome.loading : []), ...remarks);
    if (fault) return { ...job, fault };
    outcome.calls.forEach(({ emitted }, n) =>
      emitted.forEach(({ json }, nth) => job.pairs.push(pairOf(inputs[n]!, nth, json))),
    );
  }

  for (const groups of orders(shuffle(job.pairs, exercise.reducers), rows.length > SMALL_JOB ? 'large' : 'small')) {
    const inputs = groups.map(({ key, pairs }) => `[${JSON.stringify(key)},[${pairs.map(({ json }) => json).join()}]]`);
    const outcome = interpreter.run('reduce', `{"name":"reduce","inputs":[${inputs.join()}]}`, allowance);
    const { remarks, fault } = placed(outcome, (n) => ({ key: clipped(groups[n]!.key) }));
    if (fault) return { ...job, remarks: [...job.remarks, ...remarks], fault };
    const calls = outcome.calls.map(({ emitted, taken, misread, remarks }, n): Reduced => ({
      ...groups[n]!,
      taken,
      misread,
      threw: remarks.some(({ kind }) => kind === 'error'),
      rows: emitted.map(({ json, taken }) => ({ cells: JSON.parse(json) as Cell[], taken })),
    }));
    job.runs.push({ calls, remarks });
  }
  return job;
}

function placed(
  { calls, fault }: TaskOutcome,
  at: (call: number) => Whereabouts,
): { remarks: Remark[]; fault?: Remark } {
  return {
    remarks: calls.flatMap(({ remarks }, n) => remarks.map((remark) => ({ ...remark, at: at(n) }))),
    fault: fault && { ...fault, at: calls.length > 0 ? at(calls.length - 1) : undefined },
  };
}

function pairOf(record: LabRecord, nth: number, keyAndValue: string): Pair {
  const tab = keyAndValue.indexOf('\t');
  return { record, nth, key: JSON.parse(keyAndValue.slice(0, tab)) as string, json: keyAndValue.slice(tab + 1) };
}

/** Groups the pairs by key, in the order that the reducers take them. */
function shuffle(pairs: Pair[], reducers: number): KeyGroup[] {
  const encoder = new TextEncoder();
  return [...groupBy(pairs, ({ key }) => key)]
    .map(([key, pairs]) => {
      const bytes = encoder.encode(key);
      const hash = hashKey(bytes, 0, bytes.length);
      return { key, pairs, hash, reducer: reducerFor(hash, reducers) };
    })
    .sort((a, b) => a.reducer - b.reducer || (a.key < b.key ? -1 : 1));
}

/** Seeded orders, and the two that an answer is likeliest to trust: one file's values first, and the other's. */
function orders(groups: KeyGroup[], size: keyof typeof SEEDS): KeyGroup[][] {
  const arrangements = [...SEEDS[size].map(shuffler), (pairs: Pair[]) => pairs, (pairs: Pair[]) => pairs.toReversed()];
  return arrangements.map((arrange) => groups.map((group) => ({ ...group, pairs: arrange(group.pairs) })));
}

function shuffler(seed: number): (pairs: Pair[]) => Pair[] {
  // Park and Miller's generator.
  let state = seed * 7919;
  const random = (): number => (state = (state * 48_271) % 0x7fffffff);
  return (pairs) =>
    pairs
      .map((pair) => ({ pair, rank: random() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ pair }) => pair);
}
