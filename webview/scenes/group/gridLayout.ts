import type { Pairing } from '../../../src/join/joinTypes';
import type { GroupDetail } from '../../../src/join/run/run';
import { SIDES, type Side } from '../../../src/join/sides';
import { hiddenRecords } from '../../timeline/cast';
import { around, type Rect, type Viewport } from '../../timeline/scene';
import { HEADING, MARGIN, rightOf, ROW, rowAt, type Point } from '../shapes';
import { heightForRows } from './output';

const LINE = 27;
const COLUMN = 32;
const TOP = HEADING + 6;
const GUTTER = 12;
const GAP = 14;
const CHIP = { least: 112, most: 240 };
const OUTPUT = { least: 210, most: 560, leastRows: 3 };

/**
 * Left records head the rows. Right records head the columns as a staircase,
 * which keeps the columns narrow however long the values are. Each side ends with NULL.
 */
export class GridLayout {
  readonly chipWidth: number;
  readonly bounds: Rect;
  /** The room for the group's rows. */
  readonly output: Rect;

  /** With the rows under the grid if they all fit there, and beside it if not. */
  static fitting(group: GroupDetail, viewport: Viewport): GridLayout | undefined {
    if (SIDES.some((side) => hiddenRecords(group, side) > 0)) return undefined;
    const layouts = [false, true]
      .map((beside) => new GridLayout(group, viewport, beside))
      .filter(({ chipWidth, bounds }) => chipWidth >= CHIP.least && bounds.y + bounds.height + 4 <= viewport.height);
    const shows =
      (rows: number) =>
      ({ output }: GridLayout): boolean =>
        output.height >= heightForRows(rows);
    // The full join has the most rows, so the arrangement does not change with the type.
    return layouts.find(shows(group.rows.full)) ?? layouts.findLast(shows(OUTPUT.leastRows));
  }

  private constructor(
    private readonly group: GroupDetail,
    { width, height }: Viewport,
    beside: boolean,
  ) {
    const room = width - 2 * MARGIN;
    const forGrid = room - (beside ? Math.max(OUTPUT.least, 0.38 * room) + GAP : 0);
    this.chipWidth = Math.min(CHIP.most, Math.floor((forGrid - GUTTER - group.right * COLUMN) / 2));
    this.bounds = around(this.slot('right', 0), this.slot('right', null), this.slot('left', null));
    const x = beside ? MARGIN + this.bounds.width + GAP : MARGIN;
    const y = beside ? 2 : TOP + this.bounds.height + ROW / 3;
    this.output = { x, y, width: Math.min(OUTPUT.most, width - MARGIN - x), height: height - y };
  }

  /** The nth record of a side, or its NULL. */
  slot(side: Side, n: number | null): Rect {
    const line = n ?? this.group[side];
    if (side === 'left') return rowAt(MARGIN, TOP + (this.group.right + 1 + line) * LINE, this.chipWidth);
    return rowAt(MARGIN + this.chipWidth + GUTTER + line * COLUMN, TOP + line * LINE, this.chipWidth);
  }

  /** The bounds of a side's records and its NULL. */
  column(side: Side): Rect {
    return around(this.slot(side, 0), this.slot(side, null));
  }

  crossing({ left, right }: Pairing): Point {
    return { x: this.slot('right', right).x + COLUMN / 2, y: rightOf(this.slot('left', left)).y };
  }

  /** Each record of a side and then its NULL. */
  heads(side: Side): (number | null)[] {
    return [...this.group.records[side].keys(), null];
  }
}
