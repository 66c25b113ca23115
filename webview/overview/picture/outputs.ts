// Each stratum of each lane ends as one block: in its part file, or among what is dropped. It keeps its id in both,
// so a change of type carries it from one to the other.
import { RULES, type JoinType, type RowKind } from '../../../src/join/joinTypes';
import { keeps, recordsIn, rowsFrom, type Lots } from '../../../src/join/run/overview';
import { sideNames } from '../../../src/join/sideNames';
import { t } from '../../../src/messages';
import type { Rect } from '../../timeline/scene';
import { band, stackFrom, together, type Drawing, type Mark } from './marks';
import { label, LINE, MARGIN, PART_GAP, STRATA, type PlacedLane, type Plan } from './plan';
import { closerLook, LOOKS } from './strata';
import { droppedOf, factsOf, partName, rowsOf } from './words';

const BIN = { heading: 22, leastHeight: 2 * LINE + 1 };

/** The height of a row. It is that of a record, unless the join makes too many rows for that. */
export function rowScale({ lots, scale, filled }: Plan, type: JoinType): number {
  return Math.min(scale, filled / (rowsOf(lots, type) + droppedOf(lots, type)));
}

export function outputs(plan: Plan, type: JoinType): Drawing {
  const { lots, lanes, columns } = plan;
  const { output } = columns;
  const scale = rowScale(plan, type);
  const dropped = STRATA.filter((kind) => !keeps(RULES[type], kind) && recordsIn(lots[kind]) > 0);
  const slots = dropped.map((kind) => Math.max(BIN.leastHeight, recordsIn(lots[kind]) * scale + PART_GAP));
  const binsHeight = slots.reduce((sum, slot) => sum + slot, slots.length > 0 ? BIN.heading : 0);
  const partsHeight = rowsOf(lots, type) * scale + PART_GAP * lanes.length;
  const binsTop = output.y + output.height - binsHeight + BIN.heading;

  const nextPart = stackFrom({ ...output, y: output.y + (output.height - binsHeight - partsHeight) / 2 });
  const nextBin = stackFrom({ ...output, y: binsTop });
  const title = [t('wholeDroppedBy', { type }), t('wholeDropped')];
  const titlePlace = { x: output.x, y: binsTop - 6, room: plan.width - MARGIN - output.x, look: 'title' };
  return together([
    ...lanes.map((lane) => part(plan, type, lane, nextPart(rowsOf(lane.lots, type) * scale, PART_GAP))),
    ...dropped.map((kind, n) => bin(plan, type, kind, nextBin(slots[n]!))),
    { marks: dropped.length > 0 ? label(plan, 'dropped', title, titlePlace) : [] },
  ]);
}

/** Held records are in no one lane. */
function arrival(plan: Plan, lane: PlacedLane | undefined, kind: RowKind, rect: Rect, isKept: boolean): Mark[] {
  if (rect.height === 0) return [];
  const id = `${lane?.id ?? 'held'} ${kind}`;
  const look = isKept ? (kind === 'matched' ? 'joined' : LOOKS[kind]) : `${LOOKS[kind]} dropped`;
  const block: Mark = { shape: 'box', id: `output ${id}`, look, isHatched: !isKept, ...rect };
  if (lane?.span) return [band(`leaving ${id}`, look, lane.strata[kind], rect), block];
  if (!lane || !isKept) return [block];
  // What is ruled out and yet kept passes under the reducers.
  const { x, width } = plan.columns.tasks;
  const past = { ...lane.rect, x: x + width, width: 0 };
  return [band(`passing ${id}`, look, lane.rect, past), band(`leaving ${id}`, look, past, rect), block];
}

function beside(plan: Plan, { x, width }: Rect) {
  return { x: x + width + 6, room: plan.width - x - width - 6 - MARGIN / 2 };
}

function part(plan: Plan, type: JoinType, lane: PlacedLane, rect: Rect): Drawing {
  const { id, lots, span } = lane;
  const next = stackFrom(rect);
  const height = (kind: RowKind): number => rowsFrom(RULES[type], kind, lots[kind]) * rowScale(plan, type);
  const marks = STRATA.flatMap((kind) => arrival(plan, lane, kind, next(height(kind)), true));
  const count = rowsOf(lots, type);
  const [name, rows] = [partName(plan, span), t('rowCount', { count })];
  const place = beside(plan, rect);
  const middle = rect.y + rect.height / 2 + 4;
  const hasName = rect.height + PART_GAP >= 2 * LINE && plan.measure(name, 'data') <= place.room;
  if (hasName) marks.push(...label(plan, `part ${id}`, [name], { ...place, y: middle - LINE / 2, font: 'data' }));
  if (rect.height + PART_GAP >= LINE - 2) {
    const y = hasName ? middle + LINE / 2 : middle;
    marks.push(...label(plan, `rows ${id}`, [rows, t('number', { count })], { ...place, y, look: 'muted' }));
  }
  const spot = { ...rect, width: rect.width + place.room, id: `part ${id}`, row: id };
  return { marks, spots: count > 0 ? [{ ...spot, lines: [name, rows], leadsTo: closerLook(plan, lane) }] : [] };
}

function bin(plan: Plan, type: JoinType, kind: RowKind, slot: Rect): Drawing {
  const { lanes, lots, summary, traffic } = plan;
  const heightOf = (own: Lots): number => recordsIn(own[kind]) * rowScale(plan, type);
  const next = stackFrom({ ...slot, y: slot.y + (slot.height - heightOf(lots)) / 2 });
  const count = recordsIn(lots[kind]);
  const name =
    kind === 'matched' ? t('wholeMatched') : sideNames(summary.tables)[kind === 'leftOnly' ? 'left' : 'right'];
  const amounts = [kind === 'matched' ? t('recordCount', { count }) : t('wholeAloneCount', { count })];
  const place = beside(plan, slot);
  const middle = slot.y + slot.height / 2 + 4;
  const id = `dropped ${kind}`;
  return {
    marks: [
      ...lanes.flatMap((lane) => arrival(plan, lane, kind, next(heightOf(lane.lots)), false)),
      ...(traffic.held ? arrival(plan, undefined, kind, next(heightOf(traffic.held)), false) : []),
      ...label(plan, id, [name], { ...place, y: middle - LINE / 2, font: kind === 'matched' ? 'text' : 'data' }),
      ...label(plan, `${id} count`, [...amounts, t('recordCount', { count }), t('number', { count })], {
        ...place,
        y: middle + LINE / 2,
        look: 'muted',
      }),
    ],
    spots: [
      {
        ...slot,
        id,
        row: id,
        width: slot.width + place.room,
        lines: [t('wholeDroppedBy', { type }), ...factsOf(plan, kind, lots[kind]).slice(0, -1)],
        leadsTo: { kind },
      },
    ],
  };
}
