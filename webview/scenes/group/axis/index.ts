import { isStrict } from '../../../../src/join/keys/comparisons';
import type { GroupDetail, GroupRow, SourceRecord } from '../../../../src/join/run/run';
import { sideNames } from '../../../../src/join/sideNames';
import { both, SIDES } from '../../../../src/join/sides';
import { t } from '../../../../src/messages';
import { hiddenRecords, recordsOf, shownHeading } from '../../../timeline/cast';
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
  label,
  labelPair,
  leftOf,
  link,
  rightOf,
  type Point,
} from '../../shapes';
import { outputList } from '../output';
import { bufferedRecord } from '../records';
import { AxisLayout, TOP } from './layout';

interface Picture {
  moment: Moment;
  group: GroupDetail;
  compared: Compared;
  layout: AxisLayout;
  chips: Chips;
}

const LATE: [number, number] = [0.5, 1];
const BAND_WIDTH = 6;

/** A group whose records are compared: both sides along one axis, and each left record's way to its partners. */
export function axisScene(moment: Moment, group: GroupDetail, viewport: Viewport): Scene {
  const compared = comparedIn(moment.cast.summary);
  const layout = new AxisLayout(group, compared, viewport);
  const chips = new Chips({ ...moment.cast, groups: [group] }, viewport.measure, layout.chipWidth);
  const picture = { moment, group, compared, layout, chips };
  const output = outputList(moment, group, layout.output, chips, viewport, {
    originsOf: (row) => both((side) => (row[side] === null ? undefined : layout.slot(group.records[side][row[side]]!))),
  });
  const bands = compared.banded ? group.records[compared.banded] : [];
  return {
    width: Math.max(viewport.width, 2 * layout.bounds.x + layout.bounds.width),
    height: Math.max(layout.bounds.height + TOP, output.bottom),
    sprites: [
      ...headings(picture),
      ...recordsOf(group).map((record) => stem(picture, record)),
      ...bands.flatMap((record) => band(picture, record)),
      ...pairsSoFar(moment, group).flatMap(([row, isCurrent]) => reach(picture, row, isCurrent)),
      ...axis(picture),
      ...SIDES.flatMap((side) =>
        group.records[side].flatMap((record, n) => bufferedRecord(moment, group, side, n, layout.slot(record), chips)),
      ),
      ...output.sprites,
    ],
    windows: [output.window],
    focus: layout.bounds,
  };
}

function headings({ moment: { cast }, group, layout, chips }: Picture): Sprite[] {
  return SIDES.flatMap((side) => {
    const column = layout.column(side);
    const names: [string, string] = [sideNames(cast.summary.tables)[side], shownHeading(cast, side)];
    const count = hiddenRecords(group, side);
    const foot = { ...column, y: layout.bounds.height };
    return [
      ...labelPair(`side ${side}`, names, above(column), chips.measure, { during: LATE }),
      ...(count > 0 ? [label(`more ${group.index} ${side}`, t('more', { count }), foot, { classes: 'muted' })] : []),
    ];
  });
}

function axis({ moment, group, layout }: Picture): Sprite[] {
  const rects = layout.ticks.map((tick) => layout.rectOf(tick));
  const x = rects[0]!.x + rects[0]!.width / 2;
  const { row } = moment.step;
  const lit = SIDES.map((side) => group.records[side][row?.[side] ?? -1]?.along!.ranks[0]);
  return [
    link(`axis ${group.index}`, { x, y: TOP - 10 }, { x, y: layout.bounds.height + 4 }, { classes: 'value-axis' }),
    ...layout.ticks.flatMap(({ rank, text }, n) => {
      const id = `tick ${group.index} ${rank}`;
      return [
        box(id, rects[n]!, { during: LATE, classes: classes('tick', lit.includes(rank) && 'current') }),
        label(`${id} text`, text, rects[n]!, { during: LATE, font: 'data', anchor: 'middle' }),
      ];
    }),
  ];
}

/** Where a record's line leaves its chip, and where it meets its value. */
function endsOf({ layout }: Picture, record: SourceRecord): { chip: Point; value: Point } {
  const slot = layout.slot(record);
  const tick = { ...layout.rectOf(layout.tick(record.along!.ranks[0]!)), y: slot.y, height: CHIP_HEIGHT };
  return record.side === 'left'
    ? { chip: rightOf(slot), value: leftOf(tick) }
    : { chip: leftOf(slot), value: rightOf(tick) };
}

function stem(picture: Picture, record: SourceRecord): Sprite {
  const { chip, value } = endsOf(picture, record);
  return link(`stem ${recordId(record)}`, chip, value, { during: LATE, classes: 'axis' });
}

/** A bar from the lower bound to the upper. A bound that is not itself in the band is a ring. */
function band(picture: Picture, record: SourceRecord): Sprite[] {
  const { moment, group, compared, layout, chips } = picture;
  const id = `band ${recordId(record)}`;
  const [low, high] = record.along!.ranks;
  const x = layout.laneX(record);
  const tops = [low!, high!].map((rank) => layout.rectOf(layout.tick(rank)));
  // It spans all the lines of a value that is in it.
  const ys = tops.map(({ y, height }, end) =>
    isStrict(compared.all[end]!.sign) === (end === 0) ? y + height - CHIP_HEIGHT / 2 : y + CHIP_HEIGHT / 2,
  );
  const isCurrent = moment.uses(group, record.side, group.records[record.side].indexOf(record));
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

/** A semi join's row has no right record, so its partners are looked up among the pairs. */
function pairsSoFar(
  moment: Moment,
  group: GroupDetail,
): [pair: Pick<GroupRow, 'left' | 'right'>, isCurrent: boolean][] {
  const isAnti = moment.cast.options.type === 'anti';
  if (isAnti) return moment.reached('drop', group) ? group.pairings.inner.map((pair) => [pair, false]) : [];
  return moment.emitted(group).flatMap((row) => {
    const pairs = group.pairings.inner.filter(({ left, right }) => left === row.left && right === (row.right ?? right));
    return pairs.map((pair): [typeof pair, boolean] => [pair, row === moment.step.row]);
  });
}

/** From a point across to the band that it lies in, or along the axis and then across to its partner. */
function reach(picture: Picture, pair: Pick<GroupRow, 'left' | 'right'>, isCurrent: boolean): Sprite[] {
  const { group, compared, layout, chips } = picture;
  const records = both((side) => group.records[side][pair[side]!]!);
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
