import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import { RULES, type RowKind } from '../../../src/join/joinTypes';
import { keeps, lotOf, recordsIn, sumOf, type Lot, type Tile } from '../../../src/join/overview';
import { t } from '../../../src/messages';
import type { Rect } from '../../timeline/scene';
import { together, type Box, type Destination, type Drawing, type Label } from './marks';
import { label, LINE, STRATA, type PlacedLane, type Plan } from './plan';
import { hotTile, totalOf } from './subject';
import { factsOf, keyName, laneName, percent, sizeText } from './words';

/** In square pixels. A smaller group is drawn with the rest of its kind. */
const LEAST_AREA = 30;
const PADDING = 4;

export const LOOKS: Record<RowKind, string> = { leftOnly: 'left alone', matched: 'left', rightOnly: 'right alone' };

/** Each lane's groups, as tiles whose areas are their records. */
export const tasks = (plan: Plan): Drawing =>
  together(plan.lanes.flatMap((lane) => [heading(plan, lane), ...STRATA.map((kind) => stratum(plan, lane, kind))]));

export const closerLook = ({ lanes }: Plan, { span }: PlacedLane): Destination | undefined =>
  lanes.length > 1 ? { span } : undefined;

function heading(plan: Plan, lane: PlacedLane): Drawing {
  const { id, rect, records, lots } = lane;
  const name = laneName(lane.span);
  const amounts = [t('recordCount', { count: records }), t('wholeGroups', { count: totalOf(lots).groups })];
  const wordings = [[name, ...amounts], [name, amounts[0]], [name, t('number', { count: records })], [name]];
  const place = { x: rect.x, y: rect.y - 5, room: rect.width, look: 'muted' };
  return {
    marks: label(
      plan,
      `lane ${id}`,
      wordings.map((parts) => parts.join(' · ')),
      place,
    ),
    spots: [
      {
        ...rect,
        id: `lane ${id}`,
        row: id,
        y: rect.y - LINE - 2,
        height: LINE + 2,
        lines: [name, ...amounts],
        leadsTo: closerLook(plan, lane),
      },
    ],
  };
}

function stratum(plan: Plan, lane: PlacedLane, kind: RowKind): Partial<Drawing> {
  const [rect, lot] = [lane.strata[kind], lane.lots[kind]];
  if (recordsIn(lot) === 0) return {};
  const tiles = lane.tiles.filter(
    (tile) => tile.kind === kind && recordsIn(tile) * plan.scale * rect.width >= LEAST_AREA,
  );
  const tiled = sumOf(tiles.map(lotOf));
  const rest: Lot = {
    groups: lot.groups - tiled.groups,
    left: lot.left - tiled.left,
    right: lot.right - tiled.right,
    pairs: lot.pairs - tiled.pairs,
  };
  const width = (rect.width * recordsIn(tiled)) / recordsIn(lot);
  const restRect = { ...rect, x: rect.x + width, width: rect.width - width };
  const isDropped = plan.type !== undefined && !keeps(RULES[plan.type], kind);
  const veil: Box = { shape: 'box', id: `veil ${lane.id} ${kind}`, look: 'veil', isHatched: true, ...rect };
  const hot = hotTile(plan.overview);
  const parts = [
    ...(recordsIn(rest) > 0 ? [others(plan, lane, kind, rest, restRect)] : []),
    ...squarified(tiles, { ...rect, width }).map((place, n) => tile(plan, lane, tiles[n]!, place, tiles[n] === hot)),
  ];
  // The rest is drawn first, so that no outline is covered, but comes last by keyboard.
  const spots = together(parts).spots.sort((a, b) => Number(a.id.startsWith('rest')) - Number(b.id.startsWith('rest')));
  return { marks: [...together(parts).marks, ...(isDropped ? [veil] : [])], spots };
}

function squarified(tiles: Tile[], { x, y, width, height }: Rect): Rect[] {
  const root = hierarchy<Tile | Tile[]>(tiles, (node) => (Array.isArray(node) ? node : undefined));
  const layout = treemap<Tile | Tile[]>().tile(treemapSquarify).size([width, height]);
  const { children = [] } = layout(root.sum((node) => (Array.isArray(node) ? 0 : recordsIn(node))));
  return children.map(({ x0, y0, x1, y1 }) => ({ x: x + x0, y: y + y0, width: x1 - x0, height: y1 - y0 }));
}

function boxOf({ type }: Plan, id: string, kind: RowKind, lot: Lot, rect: Rect): Box {
  const foot = type && kind === 'matched' ? lot.right / recordsIn(lot) : 0;
  return { shape: 'box', id, look: type ? LOOKS[kind] : 'unknown', foot, ...rect };
}

const inkOn = ({ type }: Plan, kind: RowKind): string => (type && kind === 'matched' ? 'on-colour' : '');

function tile(plan: Plan, lane: PlacedLane, group: Tile, rect: Rect, isHot: boolean): Drawing {
  const { key, kind } = group;
  const id = `tile ${group.group} ${group.left > 0 ? 'left' : 'right'}`;
  const lot = lotOf(group);
  const names = key === undefined ? [] : [plan.names.get(key), keyName(plan, key)].filter((name) => name !== undefined);
  const share = isHot ? [t('wholeShare', { share: percent(recordsIn(lot), plan.records) })] : [];
  const box = boxOf(plan, id, kind, lot, rect);
  const outline: Box[] = isHot ? [{ shape: 'box', id: `hot ${id}`, look: 'hot', ...rect }] : [];
  return {
    marks: [box, ...outline, ...lettering(plan, box, names, [...share, sizeText(plan, kind, lot)], inkOn(plan, kind))],
    spots: [
      {
        ...rect,
        id,
        row: lane.id,
        lines: [names.join(' · ') || t('wholeGroupNotHeld'), ...factsOf(plan, kind, lot)],
        leadsTo: key === undefined ? undefined : { key },
      },
    ],
  };
}

/** A tile has its best name that fits, and as many lines under it as there is room for. */
function lettering(plan: Plan, box: Box, names: string[], facts: string[], look: string): Label[] {
  const room = box.width - 2 * PADDING;
  const count = Math.floor((box.height - 2) / LINE);
  if (count < 1) return [];
  const line = (n: number) => ({ x: box.x + PADDING, y: box.y + (n + 1) * LINE - 2, room, look });
  const [best = '', ...otherNames] = names;
  // The start of a name says more than a key, once there is enough of it.
  const wordings = room >= 48 ? [best] : [...names, ''];
  const title = label(plan, `${box.id} name`, wordings, { ...line(0), font: otherNames.length > 0 ? 'text' : 'key' });
  if (title.length === 0 && names.length > 0) return [];
  const under = facts
    .slice(0, count - title.length)
    .flatMap((fact, n) =>
      label(plan, `${box.id} fact ${n}`, [fact, ''], { ...line(n + title.length), look: `${look} fact` }),
    );
  return [...title, ...under];
}

function others(plan: Plan, lane: PlacedLane, kind: RowKind, lot: Lot, rect: Rect): Drawing {
  const id = `rest ${lane.id} ${kind}`;
  const count = lot.groups;
  const isAll = count === lane.lots[kind].groups;
  const name = isAll ? t('wholeGroups', { count }) : t('wholeSmallerGroups', { count });
  const middle = { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 + 4, anchor: 'middle' } as const;
  const wordings = rect.height >= LINE ? [name, t('wholeGroups', { count }), ''] : [''];
  const key = plan.overview.others[kind] ?? lane.tiles.findLast((each) => each.kind === kind)?.key;
  return {
    marks: [
      { ...boxOf(plan, id, kind, lot, rect), grains: count },
      ...label(plan, `${id} name`, wordings, { ...middle, room: rect.width - 4 * PADDING }).map((words) => ({
        ...words,
        plate: plan.measure(words.text, 'text') + 3 * PADDING,
      })),
    ],
    spots: [
      {
        ...rect,
        id,
        row: lane.id,
        lines: [name, ...factsOf(plan, kind, lot)],
        leadsTo: closerLook(plan, lane) ?? (key === undefined ? undefined : { key }),
      },
    ],
  };
}
