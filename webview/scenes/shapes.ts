import type { Font, Rect, Sprite } from '../timeline/scene';

export const MARGIN = 12;
export const CHIP_HEIGHT = 22;
export const ROW = 26;

export interface Point {
  x: number;
  y: number;
}

/** What any sprite may be given, besides its shape. */
export type Extras = Partial<Omit<Sprite, 'kind'>>;

export const AT_REST = { opacity: 1, reveal: 1, pill: 0, classes: '' };

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
export const classes = (...names: (string | false | undefined)[]): string => names.filter(Boolean).join(' ');

export const rowAt = (x: number, y: number, width: number): Rect => ({ x, y, width, height: CHIP_HEIGHT });
export const leftOf = ({ x, y, height }: Rect): Point => ({ x, y: y + height / 2 });
export const rightOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width, y: y + height / 2 });

export function around(...rects: Rect[]): Rect {
  const x = Math.min(...rects.map((rect) => rect.x));
  const y = Math.min(...rects.map((rect) => rect.y));
  return {
    x,
    y,
    width: Math.max(...rects.map((rect) => rect.x + rect.width)) - x,
    height: Math.max(...rects.map((rect) => rect.y + rect.height)) - y,
  };
}

/** Spreads the motion of many sprites over a step, so that each can be followed. */
export function staggered(n: number, count: number, length = 0.5): [number, number] {
  const start = ((1 - length) * n) / Math.max(1, count - 1);
  return [start, start + length];
}

export const box = (id: string, rect: Rect, extras: Extras = {}): Sprite => ({
  ...AT_REST,
  ...rect,
  ...extras,
  id,
  kind: 'box',
});

export function label(
  id: string,
  text: string,
  rect: Rect,
  extras: Extras & { font?: Font; anchor?: 'middle' | 'end' } = {},
): Sprite {
  return { ...AT_REST, ...rect, font: 'text', ...extras, id, kind: 'label', text };
}

export function link(
  id: string,
  from: Point,
  to: Point,
  extras: Extras & { thickness?: number; elbow?: boolean } = {},
): Sprite {
  return {
    ...AT_REST,
    ...from,
    width: to.x - from.x,
    height: to.y - from.y,
    from: { reveal: 0 },
    ...extras,
    id,
    kind: 'link',
  };
}

export function dot(id: string, { x, y }: Point, radius: number, extras: Extras = {}): Sprite {
  return {
    ...AT_REST,
    x: x - radius,
    y: y - radius,
    width: 2 * radius,
    height: 2 * radius,
    ...extras,
    id,
    kind: 'dot',
  };
}

export function strike(id: string, rect: Rect): Sprite {
  const { y } = leftOf(rect);
  return link(`strike ${id}`, { x: rect.x - 3, y }, { x: rect.x + rect.width + 3, y }, { classes: 'strike' });
}
