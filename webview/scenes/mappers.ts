// Mappers that write rows of their own, each beside its part file.
import type { Both, Side } from '../../src/join/sides';
import type { GroupRow } from '../../src/join/run/run';
import { t } from '../../src/messages';
import type { StagedGroup } from '../timeline/cast';
import { partName, restId } from '../timeline/ids';
import type { Moment } from '../timeline/moment';
import type { Rect, Sprite } from '../timeline/scene';
import type { Chips } from './chips';
import { GAP, PADDING, type Spacing } from './flow/columns';
import type { Layers } from './flow/reducing';
import { node, travellersOf, type Traveller } from './flow/splits';
import { classes, label, rowAt } from './shapes';

export const SPACING: Spacing = { pitch: 26, title: 22 };

/** A mapper's stretch of the picture, across all its columns. */
export interface Lane {
  mapper: number;
  travellers: Traveller[];
  /** The groups that it deals with itself. */
  groups: StagedGroup[];
  lines: number;
  frame(column: Rect): Rect;
  line(column: Rect, n: number): Rect;
}

/** A box at the top of a column, and its lines. */
export function listIn(column: Rect, lines: number, y = 1, headings = 0): Pick<Lane, 'line'> & { frame: Rect } {
  const top = SPACING.title + headings;
  return {
    frame: { ...column, y, height: top + lines * SPACING.pitch + 4 },
    line: ({ x, width }, n) => rowAt(x + PADDING, y + top + 2 + n * SPACING.pitch, width - 2 * PADDING),
  };
}

export const linesWritten = (moment: Moment, group: StagedGroup): number =>
  moment.emitted(group).length + Number(moment.reached('rest', group));

/** A lane for each mapper that has a record of this side on stage. Room for its rows would answer Predict first. */
export function lanesOf(moment: Moment, side: Side, room: { leastLines: number; headings: number }): Lane[] {
  const { groups, concealsTotal, options } = moment.cast;
  const all = travellersOf(groups, side);
  const linesFor = (group: StagedGroup): number =>
    concealsTotal ? linesWritten(moment, group) : Math.min(group.rows[options.type], group.output.length + 1);
  let y = 1;
  return [...new Set(all.map(({ record }) => record.mapper))].map((mapper) => {
    const travellers = all.filter(({ record }) => record.mapper === mapper);
    const own = groups.filter(({ share }) => share?.mapper === mapper);
    const rows = own.reduce((sum, group) => sum + linesFor(group), 0);
    const lines = Math.max(room.leastLines, travellers.length, rows);
    const { frame, line } = listIn(rowAt(0, 0, 0), lines, y, room.headings);
    y += frame.height + GAP;
    return { mapper, travellers, groups: own, lines, line, frame: ({ x, width }) => ({ ...frame, x, width }) };
  });
}

/** A mapper's part file, with the rows that it has written. */
export function partFile(
  moment: Moment,
  lane: Lane,
  column: Rect,
  chips: Chips,
  originsOf: (group: StagedGroup, row: GroupRow) => Partial<Both<Rect>>,
): Layers {
  const name = partName('m', lane.mapper);
  let n = 0;
  const rows = lane.groups.flatMap((group): Sprite[] => {
    const written = moment.emitted(group).flatMap((row) => {
      const look = { classes: classes(row === moment.step.row && 'current') };
      return chips.row(group, row, lane.line(column, n++), originsOf(group, row), look);
    });
    if (!moment.reached('rest', group)) return written;
    const more = t('more', { count: group.rows[moment.cast.options.type] - group.output.length });
    return [...written, label(restId(group), more, lane.line(column, n++), { classes: 'muted' })];
  });
  return { behind: node(name, lane.frame(column), [name, ''], SPACING, chips.measure), inFront: rows };
}

export const bottomOf = (...rects: Rect[]): number => Math.max(...rects.map(({ y, height }) => y + height));
