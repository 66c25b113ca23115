import { both, SIDES } from '../../../src/join/sides';
import { isMatched, RULES } from '../../../src/join/joinTypes';
import type { GroupDetail } from '../../../src/join/run/run';
import { t } from '../../../src/messages';
import { recordId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import type { Scene, Sprite, Viewport } from '../../timeline/scene';
import { buffer } from '../buffer';
import { Chips } from '../chips';
import { CHIP_HEIGHT, classes, dot, label, link, rightOf, rowAt } from '../shapes';
import type { GridLayout } from './gridLayout';
import { outputList } from './output';
import { bufferedRecord } from './records';

/** One group as a left × right grid, with a dot for each output row. */
export function gridScene(moment: Moment, group: GroupDetail, layout: GridLayout, viewport: Viewport): Scene {
  const chips = new Chips({ ...moment.cast, groups: [group] }, viewport.measure, layout.chipWidth);
  const output = outputList(moment, group, layout.output, chips, viewport, {
    legend: t('dotLegend'),
    originsOf: (row) => both((side) => layout.slot(side, row[side])),
  });
  return {
    width: viewport.width,
    height: Math.max(layout.bounds.y + layout.bounds.height + 4, output.bottom),
    sprites: [
      ...buffer(
        moment.cast,
        group,
        both((side) => layout.column(side)),
        chips,
        layout.chipWidth,
      ),
      ...axes(moment, group, layout, chips),
      ...dots(moment, group, layout, chips),
      ...SIDES.flatMap((side) =>
        group.records[side].flatMap((_, n) => bufferedRecord(moment, group, side, n, layout.slot(side, n), chips)),
      ),
      ...output.sprites,
    ],
    windows: [output.window],
    focus: { ...layout.bounds, y: 0 },
  };
}

function axes({ cast, step }: Moment, group: GroupDetail, layout: GridLayout, chips: Chips): Sprite[] {
  const corner = layout.crossing({ left: null, right: null });
  const late = { during: [0.5, 1] as [number, number] };
  const hasNulls = RULES[cast.options.type].rightColumns;
  return SIDES.flatMap((side) => [
    ...layout.heads(side).map((n) => {
      const head = layout.slot(side, n);
      const { x } = layout.crossing({ left: null, right: n });
      const from = side === 'left' ? rightOf(head) : { x, y: head.y + CHIP_HEIGHT };
      const to = side === 'left' ? { x: corner.x + 14, y: from.y } : { x, y: corner.y + 12 };
      const current = step.row?.[side] === n && `current ${chips.colour(group)}`;
      return link(`axis ${group.index} ${side} ${n}`, from, to, { ...late, classes: classes('axis', current) });
    }),
    chips.absent(
      `null ${group.index} ${side}`,
      side,
      layout.slot(side, null),
      late,
      side === 'right' && !hasNulls ? t('alone') : undefined,
    ),
  ]);
}

function dots(moment: Moment, group: GroupDetail, layout: GridLayout, chips: Chips): Sprite[] {
  const emitted = moment.emitted(group);
  const rows = group.output.flatMap((row) => {
    const id = `${group.index}.${row.index}`;
    const at = layout.crossing(row);
    const look = { path: chips.path(group, row), classes: chips.colour(group) };
    const promised = dot(`ring ${id}`, at, 7, { ...look, during: [0.7, 1], classes: `${look.classes} ring` });
    const current = row === moment.step.row;
    const made = dot(`dot ${id}`, at, current ? 10 : 8, {
      ...look,
      during: [0, 0.3],
      from: { ...at, width: 0, height: 0 },
      classes: classes(look.classes, current && 'current'),
    });
    return emitted.includes(row) ? [promised, made] : [promised];
  });
  // A cross marks the meeting with NULL that this join type turns down.
  const refused = SIDES.filter((side) => !isMatched(group) && moment.dropped(group, side)).flatMap((side) =>
    group.records[side].map((record, n) => {
      const { x, y } = layout.crossing({ left: null, right: null, [side]: n });
      return label(`refused ${recordId(record)}`, '✕', rowAt(x - 12, y - CHIP_HEIGHT / 2, 24), {
        font: 'heading',
        anchor: 'middle',
        classes: 'refused',
      });
    }),
  );
  return [...rows, ...refused];
}
