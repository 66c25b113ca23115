import { both, opposite, SIDES, type Side } from '../../../src/join/sides';
import { RULES } from '../../../src/join/joinTypes';
import type { GroupDetail, GroupRow } from '../../../src/join/run/run';
import { t } from '../../../src/messages';
import { shorten } from '../../../src/messages/format';
import { hiddenRecords, recordsOf } from '../../timeline/cast';
import { groupId, restId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import { around, type Rect, type Sprite } from '../../timeline/scene';
import { buffer, mixedHeading } from '../buffer';
import type { Chips } from '../chips';
import { above, box, classes, label, labelPair, leftOf, link, rightOf } from '../shapes';
import { buffered, type GroupLayout } from './reducers';

/** Rows in flight pass over the records that they were copied from. */
export interface Layers {
  behind: Sprite[];
  inFront: Sprite[];
}

/** What a reducer does with one group, apart from the records themselves. */
export function reducing(moment: Moment, group: GroupDetail, layout: GroupLayout, chips: Chips): Layers {
  const isActive = moment.step.group === group;
  const isBuffering = isActive && moment.reached('split', group);
  const frame = box(groupId(group), layout.frame, {
    classes: classes('group', chips.colour(group), isActive && 'active', isBuffering && 'buffering'),
    target: { key: group.key },
  });
  const { behind, inFront } = rows(moment, group, layout, chips);
  const heading = isBuffering ? memory(moment, group, layout, chips) : call(moment, group, layout, chips);
  return { behind: [frame, ...heading, ...hidden(moment, group, layout), ...behind], inFront };
}

/** The group's call of reduce and, while it is made, the names of the columns that its values show. */
function call({ cast, step }: Moment, group: GroupDetail, layout: GroupLayout, chips: Chips): Sprite[] {
  const line = above(around(layout.slot('left', 0), layout.slot('right', 0)));
  const text = group.keyless ? t('keylessLast') : `reduce(${shorten(chips.keyText(group), 16)}, values)`;
  const names = step.group === group ? mixedHeading(cast, group) : '';
  const fits = chips.measure(`${text}  ${names}`, 'text') <= line.width;
  return labelPair(`call ${group.index}`, [text, fits ? names : ''], line, chips.measure, { during: [0.6, 1] });
}

function memory({ cast }: Moment, group: GroupDetail, layout: GroupLayout, chips: Chips): Sprite[] {
  const columns = both((side) =>
    around(layout.slot(side, 0), buffered(layout, group, side, Math.max(0, layout.lines[side] - 1))),
  );
  return buffer(cast, group, columns, chips, columns.left.width);
}

/** A line for each side that has more records than are on stage. */
function hidden(moment: Moment, group: GroupDetail, layout: GroupLayout): Sprite[] {
  return SIDES.filter((side) => hiddenRecords(group, side) > 0).map((side, n) => {
    const at = moment.reached('split', group)
      ? buffered(layout, group, side, group.records[side].length)
      : layout.slot('left', recordsOf(group).length + n);
    const text = t('more', { count: hiddenRecords(group, side) });
    return label(`more ${group.index} ${side}`, text, { ...at, x: at.x + 2 }, { classes: 'muted' });
  });
}

function rows(moment: Moment, group: GroupDetail, layout: GroupLayout, chips: Chips): Layers {
  const { step, cast } = moment;
  const colour = chips.colour(group);
  const isPair = RULES[cast.options.type].rightColumns && !cast.summary.changes;
  const emitted = moment.emitted(group);
  const behind: Sprite[] = [];
  const inFront: Sprite[] = [];

  /** A NULL stands opposite the record that it is paired with. */
  const originOf = (row: GroupRow, side: Side): Rect => {
    const n = row[side];
    if (n !== null) return buffered(layout, group, side, n);
    return { ...layout.slot(side, 0), y: buffered(layout, group, opposite(side), row[opposite(side)]!).y };
  };

  emitted.forEach((row, n) => {
    const id = `${group.index}.${row.index}`;
    const path = chips.path(group, row);
    const current = row === step.row && 'current';
    const origins = both((side) => originOf(row, side));
    const early = { during: [0, 0.3] as [number, number], path };
    if (isPair) {
      const look = { ...early, classes: classes('pair', colour, current) };
      behind.push(link(`pair ${id}`, rightOf(origins.left), leftOf(origins.right), look));
      for (const side of SIDES.filter((each) => row[each] === null))
        behind.push(chips.absent(`null ${id}`, side, origins[side], early));
    }
    const exit = {
      x: layout.frame.x + layout.frame.width,
      y: leftOf(origins[isPair || row.left === null ? 'right' : 'left']).y,
    };
    const trail = classes('trail', 'faint', colour, current);
    behind.push(link(`out ${id}`, exit, leftOf(layout.output(n)), { path, during: [0.5, 1], classes: trail }));
    inFront.push(...chips.row(group, row, layout.output(n), origins, { classes: classes(current) }));
  });

  const firstInPart = cast.groups.find(({ reducer, output }) => reducer === group.reducer && output.length > 0);
  if (emitted.length > 0 && (group === firstInPart || group === step.group))
    behind.push(...chips.rowHeadings(`names ${group.index}`, layout.output(0)));
  if (moment.reached('rest', group)) {
    const at = layout.output(group.output.length);
    const count = group.rows[cast.options.type] - group.output.length;
    behind.push(label(restId(group), t('more', { count }), { ...at, x: at.x + 2 }, { classes: 'muted' }));
  }
  return { behind, inFront };
}
