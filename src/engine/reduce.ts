// Reduce: each key group becomes rows, as the join type's rule says. A task makes a stretch of one segment's rows,
// which may start and end inside a group. So threads share a hot key, and none of them holds it whole.
import type { Rule } from '../join/joinTypes';
import type { Side } from '../join/sides';
import type { Records } from '../kernel/exports';
import { writeRows, type Blocks, type PackedLayouts, type Spelling, type Written } from '../kernel/rows';
import { checkSpelling } from '../tables/formats/delimited/writeText';
import { ChangeMarks } from './intermediate/changeMarks';
import { Pairings } from './intermediate/pairings';
import type { Reducible } from './intermediate/segment';
import { sweptBlocks } from './intermediate/sweep/blocks';
import { mostRowBytes } from './runtime/budget';
import { copiedTo, type Tools } from './runtime/tools';
import { fetchRecords } from './shuffle';

export interface RowsTask {
  segment: Reducible;
  rule: Rule;
  from: number;
  to: number;
  layouts: PackedLayouts;
  spelling: Spelling;
}

/** The reducer. `sizes` has each group's left and right count, and the groups' records follow one another. */
function pairUp({ store }: Tools, segment: Reducible, rule: Rule, rows: Pairings): void {
  const { keyless, omitted = [] } = segment;
  const { matched, unmatched, changedIn } = rule;
  const sizes = store.getUint32s(segment.sizes);
  const marks = segment.marks && new ChangeMarks(store.get(segment.marks), segment.groups);
  for (let group = 0, left = 0, right = 0, passed = 0; group < sizes.length / 2 && !rows.isFull; group++) {
    const lefts = sizes[2 * group]!;
    const rights = sizes[2 * group + 1]!;
    if (passed < omitted.length && group === omitted[passed]) passed++;
    else if (lefts > 0 && rights > 0 && !keyless) {
      if (matched === 'pairs' && !marks) rows.pair(left, lefts, right, rights);
      if (matched === 'pairs' && marks?.hasChanged(group, changedIn)) rows.beforeAndAfter(left, right);
      if (matched === 'left once') rows.leftAlone(left, lefts, true);
    } else {
      if (unmatched.left) rows.leftAlone(left, lefts, false);
      if (unmatched.right) rows.rightAlone(right, rights);
    }
    left += lefts;
    right += rights;
  }
}

/** Where records are compared, the right ones come with the blocks. */
function blocksOf(tools: Tools, { segment, rule, from, to }: RowsTask): { blocks: Blocks; rights?: Records } {
  if (segment.sweep) return sweptBlocks(tools, segment.sweep, rule, from, to);
  const rows = new Pairings(from, to, segment.groups);
  pairUp(tools, segment, rule, rows);
  return { blocks: rows.blocks };
}

export function makeRows(tools: Tools, task: RowsTask, isNumbered = false): Written {
  const { segment, layouts, spelling } = task;
  const { blocks, rights } = blocksOf(tools, task);
  const fetch = (side: Side, first: number, end: number) =>
    side === 'right' && rights ? rights : fetchRecords(tools, segment, side, first, end);
  const written = writeRows(tools.kernel, blocks, fetch, layouts, spelling, mostRowBytes(tools.budget), isNumbered);
  checkSpelling(written);
  return written;
}

/** `home` is a buffer to leave the rows in. If they pass a task's size it stops, and says which row is next. */
export function reduce(tools: Tools, task: RowsTask & { home: Uint8Array }): { bytes: Uint8Array; next: number } {
  const { bytes, rows } = makeRows(tools, task);
  return { bytes: copiedTo(task.home, bytes), next: task.from + rows };
}
