import type { ResultOptions } from '../../join/description';
import { onlyRows, type Rule } from '../../join/joinTypes';
import { SIDES, type Both } from '../../join/sides';
import { packLayouts, type Layouts, type Spelling } from '../../kernel/rows';
import { rowsIn, type Reducible } from '../intermediate/segment';
import type { RowsTask } from '../reduce';
import { mostRowBytes } from '../runtime/budget';
import { within, type OnDone } from '../runtime/task';
import type { Engine } from '../tasks';
import { orderPhase } from './orderPhase';

/** Which rows are wanted, and in what form. */
export interface RowRequest {
  rule: Rule;
  order: ResultOptions['order'];
  layouts: Layouts;
  spelling: Spelling;
  /** No record is read after these rows, so what was spilled can be freed as they are written. */
  isLast?: boolean;
}

export interface ReduceInput extends RowRequest {
  segments: Reducible[];
  /** How many each input has. */
  records: Both<number>;
}

/** Makes the rows on all threads, and yields them in order. A piece is good until the next is asked for. */
export async function* reducePhase(engine: Engine, input: ReduceInput, onDone: OnDone) {
  const { segments, rule, order, spelling, isLast } = input;
  const form = { layouts: packLayouts(input.layouts), spelling };
  if (order === 'key') return yield* inKeyOrder(engine, stretches(engine, segments, { ...form, rule }), onDone, isLast);

  // The rows that have a left record come first, and then those that have only a right one.
  const rules = {
    left: { ...rule, unmatched: { ...rule.unmatched, right: false } },
    right: onlyRows('rightOnly', rule),
  };
  const parts = SIDES.map((side) => {
    const tasks = stretches(engine, segments, { ...form, rule: rules[side] });
    const bytes = tasks.reduce((sum, { segment, from, to }) => sum + (to - from) * rowBytesIn(segment), 0);
    return { tasks, records: input.records[side], bytes };
  }).filter(({ tasks }) => tasks.length > 0);
  for (const [n, part] of parts.entries()) {
    const onPart = within(onDone, n / parts.length, (n + 1) / parts.length);
    yield* orderPhase(engine, { ...part, isLast: isLast && n === parts.length - 1 }, onPart);
  }
}

const rowBytesIn = ({ records, bytes }: Reducible): number =>
  bytes.left / Math.max(1, records.left) + bytes.right / Math.max(1, records.right);

/** Cuts each segment's rows into stretches that should each fit a task. */
export function stretches(
  { budget }: Engine,
  segments: Reducible[],
  form: Omit<RowsTask, 'segment' | 'from' | 'to'>,
): RowsTask[] {
  const { rule, layouts } = form;
  return segments.flatMap((segment) => {
    const { volume, records, groups } = segment;
    const rows = rowsIn(volume, rule);
    const most = Math.ceil(mostRowBytes(budget) / (rowBytesIn(segment) + layouts.columns));
    // One left record of a hot key has a row for every right one. A stretch that went on from one such record's
    // rows into the next one's would need the first right records and the last.
    const isProduct = groups === 1 && !segment.sweep && volume.pairs > 0 && rule.matched === 'pairs';
    const lap = isProduct && records.right > most ? records.right : rows;
    const step = Math.ceil(lap / Math.ceil(lap / most));
    const tasks: RowsTask[] = [];
    for (let from = 0, to; from < rows; from = to) {
      to = Math.min(from + step, from - (from % lap) + lap);
      tasks.push({ ...form, segment, from, to });
    }
    return tasks;
  });
}

async function* inKeyOrder(engine: Engine, tasks: RowsTask[], onDone: OnDone, isLast = false) {
  function* withBuffers() {
    for (const task of tasks) yield { ...task, home: engine.borrow() };
  }
  let done = 0;
  for await (const [first, task] of engine.inOrder(withBuffers(), (one) => engine.perform('reduce', one))) {
    if (isLast) engine.store.spill.freeBefore(task.segment.firstFile);
    // Rows that are larger than was thought take more than one turn.
    for (let part = first; ; part = await engine.perform('reduce', { ...task, from: part.next })) {
      yield part.bytes;
      await onDone((done + (part.next - task.from) / (task.to - task.from)) / tasks.length);
      if (part.next === task.to) break;
    }
    engine.giveBack(task.home);
    done++;
  }
}
