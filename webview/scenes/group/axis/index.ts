import { isStrict } from '../../../../src/join/keys/comparisons';
import type { Pairing } from '../../../../src/join/joinTypes';
import type { GroupDetail, SourceRecord } from '../../../../src/join/run/run';
import { sideNames } from '../../../../src/join/sideNames';
import { both, SIDES } from '../../../../src/join/sides';
import { t } from '../../../../src/messages';
import { shownHeading } from '../../../timeline/cast';
import { comparedIn, type Compared } from '../../../timeline/compared';
import { recordId } from '../../../timeline/ids';
import type { Moment } from '../../../timeline/moment';
import type { Scene, Sprite, Viewport } from '../../../timeline/scene';
import { Chips } from '../../chips';
import {
  above,
  box,
  CHIP_HEIGHT,
  classes,
  dot,
  HEADING,
  label,
  labelPair,
  leftOf,
  link,
  rightOf,
  type Point,
} from '../../shapes';
import { outputList } from '../output';
import { bufferedRecord } from '../records';
import { TOP } from './layout';
import { stretchOf, type Stretch } from './stretch';

interface Picture extends Stretch {
  moment: Moment;
  group: GroupDetail;
  compared: Compared;
  chips: Chips;
}

const LATE: [number, number] = [0.5, 1];
const BAND_WIDTH = 6;

/** A group whose records are compared: both sides along one axis, and each left record's way to its partners. */
export function axisScene(moment: Moment, group: GroupDetail, viewport: Viewport): Scene {
  const compared = comparedIn(moment.cast.summary);
  const stretch = stretchOf(moment, group, compared, viewport);
  const { layout, records, pairs } = stretch;
  const chips = new Chips({ ...moment.cast, groups: [group] }, viewport.measure, layout.chipWidth);
  const picture = { ...stretch, moment, group, compared, chips };
  const output = outputList(moment, group, layout.output, chips, viewport, {
    originsOf: (row) =>
      both((side) => {
        const record = records[side].get(row[side] ?? -1);
        return record && layout.slot(record);
      }),
  });
  const bands = compared.banded ? [...records[compared.banded]] : [];
  return {
    width: Math.max(viewport.width, 2 * layout.bounds.x + layout.bounds.width),
    height: Math.max(layout.bounds.height + HEADING, output.bottom),
    sprites: [
      ...headings(picture),
      ...SIDES.flatMap((side) => [...records[side].values()]).map((record) => stem(picture, record)),
      ...bands.flatMap(([n, record]) => band(picture, record, n)),
      ...pairs.flatMap(([row, isCurrent]) => reach(picture, row, isCurrent)),
      ...axis(picture),
      ...SIDES.flatMap((side) =>
        [...records[side]].flatMap(([n, record]) => bufferedRecord(moment, group, side, n, layout.slot(record), chips)),
      ),
      ...output.sprites,
    ],
    windows: [output.window],
    focus: layout.bounds,
  };
}

function headings({ moment: { cast }, group, records, layout, chips }: Picture): Sprite[] {
  return SIDES.flatMap((side) => {
    const column = layout.column(side);
    const names: [string, string] = [sideNames(cast.summary.tables)[side], shownHeading(cast, side)];
    const count = group[side] - records[side].size;
    const foot = { ...column, y: layout.bounds.height };
    return [
      ...labelPair(`side ${side}`, names, above(column), chips.measure, { during: LATE }),
      ...(count > 0 ? [label(`more ${group.index} ${side}`, t('more', { count }), foot, { classes: 'muted' })] : []),
    ];
  });
}

function axis({ moment, group, records, layout }: Picture): Sprite[] {
  // The rows that have been scrolled to may still be on their way.
  if (layout.ticks.length === 0) return [];
  const rects = layout.ticks.map((tick) => layout.rectOf(tick));
  const x = rects[0]!.x + rects[0]!.width / 2;
  const { row } = moment.step;
  const lit = SIDES.map((side) => records[side].get(row?.[side] ?? -1)?.along!.sortKeys[0]);
  return [
    link(`axis ${group.index}`, { x, y: TOP - 10 }, { x, y: layout.bounds.height + 4 }, { classes: 'value-axis' }),
    ...layout.ticks.flatMap(({ sortKey, text }, n) => {
      const id = `tick ${group.index} ${sortKey}`;
      return [
        box(id, rects[n]!, { during: LATE, classes: classes('tick', lit.includes(sortKey) && 'current') }),
        label(`${id} text`, text, rects[n]!, { during: LATE, font: 'data', anchor: 'middle' }),
      ];
    }),
  ];
}

/** Where a record's line leaves its chip, and where it meets its value. */
function endsOf({ layout }: Picture, record: SourceRecord): { chip: Point; value: Point } {
  const slot = layout.slot(record);
  const tick = { ...layout.rectOf(layout.tick(record.along!.sortKeys[0]!)), y: slot.y, height: CHIP_HEIGHT };
  return record.side === 'left'
    ? { chip: rightOf(slot), value: leftOf(tick) }
    : { chip: leftOf(slot), value: rightOf(tick) };
}

function stem(picture: Picture, record: SourceRecord): Sprite {
  const { chip, value } = endsOf(picture, record);
  return link(`stem ${recordId(record)}`, chip, value, { during: LATE, classes: 'axis' });
}

/** A bar from the lower bound to the upper. A bound that is not itself in the band is a ring. */
function band(picture: Picture, record: SourceRecord, n: number): Sprite[] {
  const { moment, group, compared, layout, chips } = picture;
  const id = `band ${recordId(record)}`;
  const [low, high] = record.along!.sortKeys;
  const x = layout.laneX(record);
  const tops = [low!, high!].map((sortKey) => layout.rectOf(layout.tick(sortKey)));
  // It spans all the lines of a value that is in it.
  const ys = tops.map(({ y, height }, end) =>
    isStrict(compared.all[end]!.sign) === (end === 0) ? y + height - CHIP_HEIGHT / 2 : y + CHIP_HEIGHT / 2,
  );
  const isCurrent = moment.uses(group, record.side, n);
  const look = { during: LATE, path: [recordId(record)], classes: chips.colour(group) };
  const bar = { x: x - BAND_WIDTH / 2, y: ys[0]!, width: BAND_WIDTH, height: Math.max(0, ys[1]! - ys[0]!) };
  return [
    box(id, bar, { ...look, classes: classes('span', look.classes, isCurrent && 'current') }),
    ...ys.map((y, end) =>
      dot(`${id} ${end}`, { x, y }, 4, {
        ...look,
        classes: classes(look.classes, isStrict(compared.all[end]!.sign) && 'ring'),
      }),
    ),
  ];
}

/** From a point across to the band that it lies in, or along the axis and then across to its partner. */
function reach(picture: Picture, pair: Pairing, isCurrent: boolean): Sprite[] {
  const { group, compared, layout, chips } = picture;
  const records = both((side) => picture.records[side].get(pair[side]!)!);
  const [from, to] = compared.banded === 'left' ? [records.right, records.left] : [records.left, records.right];
  const [start, end] = [endsOf(picture, from).chip, endsOf(picture, to).chip];
  const x = layout.laneX(to);
  const corners = [start, { x, y: start.y }, { x, y: end.y }, end];
  const id = `reach ${recordId(from)} ${recordId(to)}`;
  const look = {
    path: [recordId(from), recordId(to)],
    classes: classes('reach', chips.colour(group), isCurrent && 'current'),
  };
  // A band shows the rest of the way, so only the current pair's is drawn.
  const legs = compared.banded && !isCurrent ? [0] : [0, 1, 2];
  return [
    ...legs.map((n) =>
      link(`${id} ${n}`, corners[n]!, corners[n + 1]!, { ...look, during: [0.12 * n, 0.12 * (n + 1)] }),
    ),
    dot(`${id} end`, compared.banded ? corners[1]! : end, 3.5, { ...look, during: [0.3, 0.4] }),
  ];
}
