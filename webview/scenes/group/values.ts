import type { GroupDetail } from '../../../src/join/run/run';
import { t } from '../../../src/messages';
import { arrivalOrder } from '../../timeline/arrival';
import { groupId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import { around, type Rect, type Scene, type Viewport } from '../../timeline/scene';
import { mixedHeading } from '../buffer';
import { Chips } from '../chips';
import { above, box, clamp, grown, HEADING, label, labelPair, MARGIN, ROW, rowAt } from '../shapes';

const TOP = HEADING + 10;
const PADDING = 6;
const GAP = 10;
const CHIP = { least: 140, most: 300 };

/** The iterator that reduce is given: its values in the order that they come, down one column and then the next. */
export function valuesScene({ cast }: Moment, group: GroupDetail, { width, height, measure }: Viewport): Scene {
  const values = arrivalOrder(cast, group);
  const total = group.left + group.right;
  const room = width - 2 * (MARGIN + PADDING) + GAP;
  const needed = values.length + Number(values.length < total);
  const mostLines = Math.max(2, Math.floor((height - TOP - PADDING) / ROW));
  const columns = clamp(Math.ceil(needed / mostLines), 1, Math.max(1, Math.floor(room / (CHIP.least + GAP))));
  const lines = Math.min(mostLines, Math.ceil(needed / columns));
  const chipWidth = Math.min(CHIP.most, Math.floor(room / columns) - GAP);
  const slot = (n: number): Rect =>
    rowAt(MARGIN + PADDING + Math.floor(n / lines) * (chipWidth + GAP), TOP + (n % lines) * ROW, chipWidth);

  const chips = new Chips({ ...cast, groups: [group] }, measure, chipWidth);
  const shown = total <= columns * lines && values.length === total ? values : values.slice(0, columns * lines - 1);
  const list = around(slot(0), slot(columns * lines - 1));
  const frame = grown(around(above(list), list), PADDING);
  const more = label(`more ${group.index}`, t('more', { count: total - shown.length }), slot(shown.length), {
    classes: 'muted',
  });
  return {
    width,
    height: frame.y + frame.height + 2,
    sprites: [
      box(groupId(group), frame, { classes: `group active ${chips.colour(group)}` }),
      ...labelPair(`values ${group.index}`, [t('valuesInOrder'), mixedHeading(cast, group)], above(list), measure),
      ...shown.map((record, n) => chips.record(group, record, slot(n), true)),
      ...(shown.length < total ? [more] : []),
    ],
    focus: frame,
  };
}
