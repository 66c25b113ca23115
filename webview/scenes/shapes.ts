import type { Font, Measure, Rect, Sprite } from '../timeline/scene';

export const MARGIN = 12;
export const CHIP_HEIGHT = 22;
export const ROW = 26;
/** The height of the small words over a column of chips. */
export const HEADING = 17;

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

export const grown = ({ x, y, width, height }: Rect, across: number, down = across): Rect => ({
  x: x - across,
  y: y - down,
  width: width + 2 * across,
  height: height + 2 * down,
});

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

/** The line for the words over a chip. */
export const above = ({ x, y, width }: Rect): Rect => ({
  x: x + 2,
  y: y - HEADING,
  width: width - 4,
  height: HEADING - 1,
});

/** A label, and at the end of its line the first of `endings` that fits. A long label yields to that. */
export function labelPair(
  id: string,
  [start, ...endings]: [string, ...string[]],
  line: Rect,
  measure: Measure,
  extras: Extras = {},
): Sprite[] {
  const gap = 6;
  const room = line.width - gap - Math.min(measure(start, 'text'), 0.4 * line.width);
  const end = endings.find((text) => measure(text, 'text') <= room);
  const look = { classes: 'muted', ...extras };
  if (!end) return [label(id, start, line, { ...look, tooltip: start })];
  const width = measure(end, 'text') + 1;
  return [
    label(id, start, { ...line, width: line.width - width - gap + 2 }, { ...look, tooltip: start }),
    label(`${id} end`, end, { ...line, x: line.x + line.width - width, width }, { ...look, anchor: 'end' }),
  ];
}

export function link(id: string, from: Point, to: Point, extras: Extras & { thickness?: number } = {}): Sprite {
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
