// Reduce: each key group becomes rows, as the join type's rule says. A task makes a stretch of one segment's rows,
// which may start and end inside a group. So threads share a hot key, and none of them holds it whole.
import type { Rule } from '../join/joinTypes';
import type { Side } from '../join/sides';
import { bind, pairGroups, type RowRule } from '../kernel/blocks';
import type { BoundBlocks } from '../kernel/exports';
import { writeRows, type RowForm, type Written } from '../kernel/rows';
import { checkSpelling } from '../tables/formats/delimited/writeText';
import { LAYOUT } from './intermediate/layouts';
import { groupsOf, type Reducible } from './intermediate/segment';
import { sweptBlocks } from './intermediate/sweep/blocks';
import { mostRowBytes } from './runtime/budget';
import { copiedTo, type Tools } from './runtime/tools';
import { fetchRecords } from './shuffle';

export interface RowsTask extends RowForm {
  segment: Reducible;
  rule: Rule;
  from: number;
  to: number;
}

/** The reducer: the rows of a group that both sides have, and of one that a side has alone. */
export function reducer({ matched, unmatched }: Rule, { keyless, marks }: Partial<Reducible> = {}): RowRule {
  const alone = {
    lefts: unmatched.left ? LAYOUT.leftOnly : undefined,
    rights: unmatched.right ? LAYOUT.rightOnly : undefined,
  };
  // Records with no key share a group, and still match nothing.
  if (keyless) return { matched: alone, unmatched: alone };
  if (matched === 'nothing') return { matched: {}, unmatched: alone };
  if (matched === 'left once') return { matched: { lefts: LAYOUT.leftOnce }, unmatched: alone };
  // A diff writes a changed record as it was, and then as it is.
  if (marks) return { matched: { lefts: LAYOUT.leftOnce, rights: LAYOUT.rightOnce }, unmatched: alone };
  return { matched: { pairs: LAYOUT.pair }, unmatched: alone };
}

/** The groups' counts say which records make each row. Only then are those records fetched. */
function pairUp(tools: Tools, task: RowsTask): BoundBlocks {
  const { segment, rule } = task;
  const fetch = (side: Side, first: number, end: number) => fetchRecords(tools, segment, side, first, end);
  if (segment.sweep) return sweptBlocks(tools, segment.sweep, task, (first, end) => fetch('left', first, end));
  const blocks = pairGroups(tools.kernel, groupsOf(tools.store, segment, rule), reducer(rule, segment), task);
  return bind(tools.kernel, blocks, fetch);
}

export function makeRows(tools: Tools, task: RowsTask): Written {
  const written = writeRows(tools.kernel, pairUp(tools, task), task, mostRowBytes(tools.budget));
  checkSpelling(written);
  return written;
}

/** `home` is a buffer to leave the rows in. If they pass a task's size it stops, and says which row is next. */
export function reduce(tools: Tools, task: RowsTask & { home: Uint8Array }): { bytes: Uint8Array; next: number } {
  const { bytes, rows } = makeRows(tools, task);
  return { bytes: copiedTo(task.home, bytes), next: task.from + rows };
}
