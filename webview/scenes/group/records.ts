import type { GroupDetail } from '../../../src/join/run/run';
import type { Side } from '../../../src/join/sides';
import { recordAt } from '../../timeline/cast';
import { recordId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import type { Rect, Sprite } from '../../timeline/scene';
import type { Chips } from '../chips';
import { FOLLOWING } from '../listWindow';
import { box, classes, strike } from '../shapes';

/** A group's nth record of one side: lit while it is in a row, struck once dropped, and an outline while it loads. */
export function bufferedRecord(
  moment: Moment,
  group: GroupDetail,
  side: Side,
  n: number,
  rect: Rect,
  chips: Chips,
): Sprite[] {
  const record = recordAt(moment.cast, group, side, n);
  if (!record) return [box(`awaited ${side} ${n}`, rect, { classes: 'awaited' })];
  const dropped = moment.dropped(group, side, n);
  const chip = chips.record(group, record, rect, true, {
    during: moment.step.row && FOLLOWING,
    classes: classes(moment.uses(group, side, n) && 'current', dropped && 'dropped'),
  });
  return dropped ? [chip, strike(recordId(record), rect)] : [chip];
}
