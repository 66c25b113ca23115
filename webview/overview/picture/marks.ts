import type { RowKind } from '../../../src/join/joinTypes';
import type { Key } from '../../../src/join/keys/keys';
import type { Span } from '../../../src/join/run/overview';
import type { Font, Rect } from '../../timeline/scene';

interface Common {
  /** A mark with the same id in the next picture is the same thing, and moves there. */
  id: string;
  /** Its classes in overview.css. */
  look: string;
  opacity?: number;
}

export interface Box extends Common, Rect {
  shape: 'box';
  /** The share of it, from the bottom, that is records of the right side. */
  foot?: number;
  /** It stands for this many groups, which are too small to draw. */
  grains?: number;
  isHatched?: boolean;
}

/** Records or rows on their way, from an upright edge to another. */
export interface Band extends Common {
  shape: 'band';
  x: number;
  y: number;
  height: number;
  toX: number;
  toY: number;
  toHeight: number;
}

export interface Label extends Common {
  shape: 'label';
  x: number;
  y: number;
  text: string;
  font: Font;
  anchor?: 'middle' | 'end';
  /** The width of a plain ground behind it, where it stands on a texture. */
  plate?: number;
}

export type Mark = Box | Band | Label;

/** Where a click leads: to some of the tasks, to a group, or to the list of one kind of group. */
export type Destination = { span: Span } | { key: Key } | { kind: RowKind };

/** A part of the picture that can be pointed at. */
export interface Spot extends Rect {
  id: string;
  /** Up and Down move between the spots of different rows. */
  row: string;
  /** Its name, and then facts about it. */
  lines: string[];
  leadsTo?: Destination;
}

export interface Drawing {
  marks: Mark[];
  spots: Spot[];
}

export const together = (parts: Partial<Drawing>[]): Drawing => ({
  marks: parts.flatMap(({ marks = [] }) => marks),
  spots: parts.flatMap(({ spots = [] }) => spots),
});

export const band = (id: string, look: string, from: Rect, to: Rect): Band => ({
  shape: 'band',
  id,
  look,
  x: from.x + from.width,
  y: from.y,
  height: from.height,
  toX: to.x,
  toY: to.y,
  toHeight: to.height,
});

/** Hands out slices of a column, from a height downwards. */
export function stackFrom({ x, y, width }: Omit<Rect, 'height'>): (height: number, gapAfter?: number) => Rect {
  let next = y;
  return (height, gapAfter = 0) => {
    const slice = { x, y: next, width, height };
    next += height + gapAfter;
    return slice;
  };
}

const MOVING = ['x', 'y', 'width', 'height', 'toX', 'toY', 'toHeight', 'opacity'] as const;
type Position = Partial<Record<(typeof MOVING)[number], number>>;

/** The picture part of the way from one to another. What only one of them has fades. */
export function blend(from: Mark[], to: Mark[], progress: number): Mark[] {
  if (progress >= 1) return to;
  const earlier = new Map(from.map((mark) => [mark.id, mark]));
  const staying = new Set(to.map(({ id }) => id));
  const moved = (start: Position, end: Mark): Mark => {
    const [first, last]: Position[] = [start, end].map((position) => ({ opacity: 1, ...position }));
    const fields = MOVING.filter((field) => field in last!);
    const between = fields.map((field) => [field, first![field]! + (last![field]! - first![field]!) * progress]);
    return { ...end, ...(Object.fromEntries(between) as Position) };
  };
  return [
    ...to.map((mark) => moved(earlier.get(mark.id) ?? { ...mark, opacity: 0 }, mark)),
    ...from.filter(({ id }) => !staying.has(id)).map((mark) => moved(mark, { ...mark, opacity: 0 })),
  ];
}
