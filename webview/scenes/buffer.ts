import type { GroupDetail } from '../../src/join/run/run';
import { SIDES, type Both } from '../../src/join/sides';
import { t } from '../../src/messages';
import { shownHeading, TAGS, type Cast } from '../timeline/cast';
import { around, type Rect, type Sprite } from '../timeline/scene';
import { heldSides } from '../timeline/ways';
import type { Chips } from './chips';
import { above, box, grown, labelPair } from './shapes';

/**
 * What the reducer holds in memory, as one box, with each side's column named over its records.
 * `columns` bound each side's records. A side that only streams past is outside the box.
 */
export function buffer(cast: Cast, group: GroupDetail, columns: Both<Rect>, chips: Chips, chipWidth: number): Sprite[] {
  const isHeld = heldSides(cast, group);
  const lines = {
    left: above({ ...columns.left, width: chipWidth }),
    right: above({ ...columns.right, width: chipWidth }),
  };
  const held = SIDES.filter((side) => isHeld[side]).flatMap((side) => [lines[side], columns[side]]);
  const late = { during: [0.5, 1] as [number, number] };
  const look = { ...late, classes: `buffer ${chips.colour(group)}` };
  return [
    ...(held.length > 0 ? [box(`buffer ${group.index}`, grown(around(...held), 3, 2), look)] : []),
    ...SIDES.flatMap((side) => {
      // An as-of join holds only the last record that it has seen.
      const count = cast.summary.comparisons?.[0]!.closest ? Math.min(1, group[side]) : group[side];
      const state = isHeld[side] ? [t('countInMemory', { count }), t('inMemory')] : [t('streamed')];
      const name = group[side] > 0 ? shownHeading(cast, side) : '';
      return labelPair(`buffer ${group.index} ${side}`, [name, ...state], lines[side], chips.measure, late);
    }),
  ];
}

/** Before the values are buffered, both sides' columns are named in one line. */
export function mixedHeading(cast: Cast, group: GroupDetail): string {
  const sides = SIDES.filter((side) => group[side] > 0 && cast.shown[side].length > 0);
  return sides.map((side) => `${TAGS[side]}: ${shownHeading(cast, side)}`).join('   ');
}
