// A lane's records of one kind: its largest groups as tiles, and the rest as one block. Every area is to scale.
import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import { RULES, type RowKind } from '../../../src/join/joinTypes';
import { keeps, recordsIn, sumOf, type Lot } from '../../../src/join/run/overview';
import { t } from '../../../src/messages';
import type { Rect } from '../../timeline/scene';
import { together, type Box, type Destination, type Drawing, type Label } from './marks';
import { label, LINE, type PlacedLane, type Plan } from './plan';
import { hotTile } from './subject';
import { tileLabels } from './tileLabels';
import { lotOf, plus, type Piece } from './traffic';
import { factsOf, keyName, percent } from './words';

/** In square pixels. A smaller group is drawn with the rest of its kind. */
const LEAST_AREA = 30;
/** An outline would swamp a thinner tile. */
const LEAST_OUTLINED = 6;
/** The size of a tile with a name on one line, and how many tiles should reach it. */
const NAMED = { width: 110, height: 17, tiles: 4 };
const PLATE_PADDING = 12;

export const LOOKS: Record<RowKind, string> = { leftOnly: 'left alone', matched: 'left', rightOnly: 'right alone' };

export const closerLook = ({ traffic }: Plan, { span, records }: PlacedLane): Destination | undefined =>
  span && records > 0 && traffic.tasks.length > 1 ? { span } : undefined;

const isDropped = ({ type }: Plan, kind: RowKind): boolean => type !== undefined && !keeps(RULES[type], kind);

export function stratum(plan: Plan, lane: PlacedLane, kind: RowKind): Partial<Drawing> {
  const [rect, lot] = [lane.strata[kind], lane.lots[kind]];
  if (recordsIn(lot) === 0) return {};
  const areaOf = (piece: Piece): number => recordsIn(piece) * plan.scale * rect.width;
  const pieces = lane.tiles.filter((piece) => piece.kind === kind && areaOf(piece) >= LEAST_AREA);
  const rest = plus(lot, sumOf(pieces.map(lotOf)), -1);
  const width = rect.width * (1 - recordsIn(rest) / recordsIn(lot));
  const places = squarified(pieces, { ...rect, width }, stretchFor(pieces.map(areaOf)));
  const hot = hotTile(plan.traffic);
  const { marks, spots } = together([
    ...places.map((place, n) => tile(plan, lane, pieces[n]!, place, pieces[n] === hot)),
    recordsIn(rest) > 0
      ? others(plan, lane, kind, rest, { ...rect, x: rect.x + width, width: rect.width - width })
      : {},
  ]);
  const veil: Box = { shape: 'box', id: `veil ${lane.id} ${kind}`, look: 'veil', isHatched: true, ...rect };
  const [outlines, under] = [true, false].map((is) => marks.filter(({ look }) => (look === 'hot') === is));
  return { marks: [...under!, ...(isDropped(plan, kind) ? [veil] : []), ...outlines!], spots };
}

/** Names run across, so tiles are wider than high: at least twice, and more if that lets the largest few hold one. */
function stretchFor(areas: number[]): number {
  const area = areas.slice(0, NAMED.tiles).at(-1) ?? 1;
  return Math.max(2, Math.min(NAMED.width, area / NAMED.height) ** 2 / area);
}

function squarified(pieces: Piece[], { x, y, width, height }: Rect, stretch: number): Rect[] {
  const root = hierarchy<Piece | Piece[]>(pieces, (node) => (Array.isArray(node) ? node : undefined));
  const layout = treemap<Piece | Piece[]>()
    .tile(treemapSquarify.ratio(1))
    .size([width / stretch, height]);
  const { children = [] } = layout(root.sum((node) => (Array.isArray(node) ? 0 : recordsIn(node))));
  return children.map(({ x0, y0, x1, y1 }) => ({
    x: x + x0 * stretch,
    y: y + y0,
    width: (x1 - x0) * stretch,
    height: y1 - y0,
  }));
}

function boxOf({ type }: Plan, id: string, kind: RowKind, lot: Lot, rect: Rect): Box {
  const foot = type && kind === 'matched' ? lot.right / recordsIn(lot) : 0;
  return { shape: 'box', id, look: type ? LOOKS[kind] : 'unknown', foot, ...rect };
}

function tile(plan: Plan, lane: PlacedLane, piece: Piece, rect: Rect, isHot: boolean): Drawing {
  const { key, kind, share } = piece;
  // The records with no key have a tile for each side, and compared ones for each fate.
  const id = `tile ${piece.group} ${kind} ${share?.salt ?? 0}`;
  const lot = lotOf(piece);
  const keyText = key === undefined ? undefined : keyName(plan, key);
  const name = key === undefined ? undefined : plan.names.get(key);
  const remarks = [
    ...(isHot ? [t('wholeShare', { share: percent(recordsIn(lot), plan.records) })] : []),
    ...(share ? [t('wholeSalt', { ...share, n: share.salt + 1 })] : []),
  ];
  const isProduct = kind === 'matched' && !share && piece.pairs === undefined;
  const size = isProduct ? t('wholeTimes', lot) : t('recordCount', { count: recordsIn(lot) });
  const keyFact = name && keyText ? [t('wholeKey', { key: keyText })] : [];
  const box = boxOf(plan, id, kind, lot, rect);
  const outline: Box[] =
    isHot || (share && rect.height >= LEAST_OUTLINED) ? [{ shape: 'box', id: `hot ${id}`, look: 'hot', ...rect }] : [];
  const look = plan.type && kind === 'matched' && !isDropped(plan, kind) ? 'on-colour' : '';
  const words = { name, key: keyText, facts: plan.type ? [...remarks, size, ...keyFact] : remarks, look };
  return {
    marks: [box, ...outline, ...tileLabels(plan, box, words)],
    spots: [
      {
        ...rect,
        id,
        row: lane.id,
        lines: [name ?? keyText ?? t('wholeGroupNotHeld'), ...keyFact, ...remarks, ...factsOf(plan, kind, lot)],
        leadsTo: key === undefined ? undefined : { key },
      },
    ],
  };
}

function others(plan: Plan, lane: PlacedLane, kind: RowKind, lot: Lot, rect: Rect): Drawing {
  const id = `rest ${lane.id} ${kind}`;
  const names = namesOfRest(plan, lane, kind, lot);
  const key = plan.traffic.others[kind] ?? lane.tiles.findLast((piece) => piece.kind === kind)?.key;
  // A grid under hatching would be a blur.
  const grains = lot.groups > 0 && !isDropped(plan, kind) ? lot.groups : undefined;
  return {
    marks: [{ ...boxOf(plan, id, kind, lot, rect), grains }, ...plated(plan, `${id} name`, names, rect)],
    spots: [
      {
        ...rect,
        id,
        row: lane.id,
        lines: [names[0]!, ...factsOf(plan, kind, lot)],
        leadsTo: closerLook(plan, lane) ?? (key !== undefined ? { key } : plan.type && { kind }),
      },
    ],
  };
}

/** The fullest first. */
function namesOfRest({ type, traffic }: Plan, lane: PlacedLane, kind: RowKind, lot: Lot): string[] {
  const [records, groups] = [{ count: recordsIn(lot) }, { count: lot.groups }];
  const filtered = traffic.report?.filter?.side;
  if (!lane.span || (!type && (filtered || traffic.held))) return [t('recordCount', records), t('number', records)];
  if (filtered && kind === `${filtered}Only`) return [t('wholeFalsePositives', records)];
  if (traffic.held) return [kind === 'matched' ? t('wholeMatchedCount', records) : t('wholeAloneCount', records)];
  const plain = t('wholeGroups', groups);
  return lot.groups === lane.lots[kind].groups ? [plain] : [t('wholeSmallerGroups', groups), plain];
}

/** The first of the wordings that fits in the middle of a block, on a plain ground. */
export function plated(plan: Plan, id: string, wordings: string[], { x, y, width, height }: Rect): Label[] {
  if (height < LINE + 1) return [];
  const middle = { x: x + width / 2, y: y + height / 2 + 4, anchor: 'middle', room: width - PLATE_PADDING } as const;
  return label(plan, id, [...wordings, ''], middle).map((words) => ({
    ...words,
    plate: plan.measure(words.text, 'text') + PLATE_PADDING,
  }));
}
