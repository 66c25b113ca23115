import { sideNames } from '../../../src/join/sideNames';
import { SIDES, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { together, type Drawing } from './marks';
import { label, LINE, STRATA, type PlacedLane, type Plan } from './plan';
import { closerLook, plated, stratum } from './strata';
import { totalOf } from './subject';
import { laneName } from './words';

/** Each lane, with its name and all that it takes in. */
export const tasks = (plan: Plan): Drawing =>
  together(
    plan.lanes.flatMap((lane) => [
      heading(plan, lane),
      ...STRATA.map((kind) => stratum(plan, lane, kind)),
      ...SIDES.map((side) => copies(plan, lane, side)),
    ]),
  );

function heading(plan: Plan, lane: PlacedLane): Drawing {
  const { id, span, rect, records, lots } = lane;
  const { held, filter } = plan.traffic.report ?? {};
  const { x, width } = plan.columns.tasks;
  const name = span ? laneName(plan, span) : t('wholeRuledOut');
  const count = t('recordCount', { count: records });
  // A compared group may have records of each kind, and would count once for each.
  const groups = held || filter || plan.summary.comparisons ? [] : [t('wholeGroups', { count: totalOf(lots).groups })];
  const lines = [name, count, ...groups];
  const wordings = [lines, [name, count], [name, t('number', { count: records })], [name]].map((parts) =>
    parts.join(' · '),
  );
  return {
    marks: [
      ...label(plan, `lane ${id}`, wordings, { x, y: rect.y - 5, room: width, look: 'muted' }),
      ...(span ? [] : plated(plan, 'never cross', [t('wholeNeverCross')], { ...rect, x, width })),
    ],
    spots: [
      {
        id: `lane ${id}`,
        row: id,
        x,
        width,
        y: rect.y - LINE - 2,
        height: LINE + 2,
        lines,
        leadsTo: closerLook(plan, lane),
      },
    ],
  };
}

function copies(plan: Plan, lane: PlacedLane, side: Side): Partial<Drawing> {
  const [count, rect, id] = [lane.copies[side], lane.copyRects[side], `copies ${lane.id} ${side}`];
  if (count === 0) return {};
  const name = t('wholeCopies', { count, file: sideNames(plan.summary.tables)[side] });
  return {
    marks: [
      { shape: 'box', id, look: `${side} copy`, ...rect },
      ...plated(plan, `${id} name`, [name, t('wholeCopy')], rect),
    ],
    spots: [{ ...rect, id, row: lane.id, lines: [name] }],
  };
}
