import type { Pairing } from '../../../src/join/joinTypes';
import type { GroupDetail } from '../../../src/join/run/run';
import { both, type Side } from '../../../src/join/sides';
import { hiddenRecords, recordsOf, type Cast } from '../../timeline/cast';
import type { Rect } from '../../timeline/scene';
import { CHIP_HEIGHT, HEADING, rowAt } from '../shapes';
import { GAP, PADDING, RUN_GAP, type Columns, type Spacing } from './columns';

const PAIR_GAP = 22;
/** How many lines above its row a record may be, and still be seen with it on the lowest stage. */
export const NEAR = 5;

export interface GroupLayout {
  frame: Rect;
  /** The nth line of the frame, in the left or the right half. */
  slot(side: Side, n: number): Rect;
  /** How many lines each side takes, with the one that stands for its hidden records. */
  lines: Record<Side, number>;
  output(n: number): Rect;
}

export interface ReducerLayout {
  reducer: number;
  frame: Rect;
  groups: GroupDetail[];
  /** The nth record, before they are grouped. */
  slot(n: number): Rect;
}

export interface ReduceLayout {
  reducers: ReducerLayout[];
  groups: Map<GroupDetail, GroupLayout>;
  bottom: number;
}

export const chipWidthIn = ({ reduce }: Columns): number => Math.floor((reduce.width - 4 * PADDING - PAIR_GAP) / 2);

/** Each group faces its rows. `rowsOf` says how many lines to leave for them. */
export function layOutReducers(
  cast: Cast,
  columns: Columns,
  { pitch, title }: Spacing,
  rowsOf: (group: GroupDetail) => number,
): ReduceLayout {
  const inset = (pitch - CHIP_HEIGHT) / 2;
  const { reduce, output } = columns;
  const chipWidth = chipWidthIn(columns);
  const slotX = { left: reduce.x + 2 * PADDING, right: reduce.x + 2 * PADDING + chipWidth + PAIR_GAP };
  const groups = new Map<GroupDetail, GroupLayout>();
  let y = 1;

  const layOutGroup = (group: GroupDetail): void => {
    const lines = both((side) => group.records[side].length + (hiddenRecords(group, side) > 0 ? 1 : 0));
    const height = HEADING + 7 + Math.max(lines.left + lines.right, rowsOf(group)) * pitch - inset;
    const frame = { x: reduce.x + PADDING, y, width: reduce.width - 2 * PADDING, height };
    const lineY = (n: number): number => frame.y + HEADING + 4 + n * pitch;
    groups.set(group, {
      frame,
      lines,
      slot: (side, n) => rowAt(slotX[side], lineY(n), chipWidth),
      output: (n) => rowAt(output.x + PADDING, lineY(n), output.width - 2 * PADDING),
    });
    y += height + 4;
  };

  const reducers = Array.from({ length: cast.summary.reducers }, (_, reducer): ReducerLayout => {
    const own = cast.groups.filter((group) => group.reducer === reducer);
    const records = own.flatMap(recordsOf);
    const runs = new Set(records.map(({ mapper }) => mapper)).size;
    const top = y;
    y += title;
    own.forEach(layOutGroup);
    y = Math.max(y + 2, top + title + records.length * pitch + runs * RUN_GAP);
    const frame = { ...reduce, y: top, height: y - top };
    y += GAP;
    return { reducer, frame, groups: own, slot: (n) => rowAt(slotX.left, top + title + inset + n * pitch, chipWidth) };
  });
  return { reducers, groups, bottom: y - GAP };
}

/** In a tall group, each side slides down beside the rows, so that a pair stays near the line that it is written on. */
export function facingRow(layout: GroupLayout, row: Pairing, line: number): GroupLayout {
  if (row.left === null || row.right === null) return layout;
  const slide = both((side) => Math.max(0, line - row[side]! - NEAR));
  return { ...layout, slot: (side, n) => layout.slot(side, n + slide[side]) };
}

/** Where a group's nth record of one side stands once it is buffered. Those with no key never face each other. */
export function buffered(layout: GroupLayout, { keyless }: GroupDetail, side: Side, n: number): Rect {
  return layout.slot(side, side === 'right' && keyless ? layout.lines.left + n : n);
}
