import type { Side } from '../../src/join/sides';
import type { Key } from '../../src/join/keys/keys';
import type { Place } from '../../src/join/problem';
import type { List } from './cast';
import type { Place as StoryPlace } from './story';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The numbers of a sprite that change smoothly from one step to the next. */
export interface Pose extends Rect {
  opacity: number;
  /** From 0 to 1: how much of a line is drawn, or how far a record has been keyed and tagged. */
  reveal: number;
  /** The width of a record's key. */
  pill: number;
}

export type Look =
  | { kind: 'box' }
  /** A line from the top left of its rectangle to the bottom right. */
  | { kind: 'link'; thickness?: number }
  | { kind: 'dot' }
  | { kind: 'label'; text: string; font: Font; anchor?: 'middle' | 'end' }
  | { kind: 'record'; side: Side; keyText: string; text: string; rawText?: string; tag?: string };

export type Font = 'heading' | 'text' | 'data' | 'key';

export type Sprite = Pose &
  Look & {
    /** A sprite with the same id in two scenes is one object that moves. */
    id: string;
    classes: string;
    /** Where a new sprite comes from. Without this it fades in. */
    from?: Partial<Pose>;
    /** The part of the step during which it moves. */
    during?: [start: number, end: number];
    /** How far it swings to the right on its way, to pass others. */
    swing?: number;
    /** The records whose path it lies on. */
    path?: string[];
    tooltip?: string;
    /** What a click on it leads to. */
    target?: { key: Key } | { step: StoryPlace } | { place: Place };
    /** The step's sentence speaks of it. */
    spoken?: boolean;
  };

export interface Scene {
  width: number;
  height: number;
  /** Stays in view above the rest. */
  header?: { height: number; sprites: Sprite[] };
  /** Back to front. */
  sprites: Sprite[];
  /** Where the action is. */
  focus: Rect;
  windows?: ListWindow[];
}

/** The part of a long list that a scene shows. The stage gives it a scroll bar. */
export interface ListWindow {
  list: List;
  name: string;
  rect: Rect;
  first: number;
  lines: number;
  length: number;
}

/** A scene at some time, with the bounds of what the sentence speaks of, and of the chief of those. */
export interface Frame extends Scene {
  spoken: Rect;
  chief: Rect;
}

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

/** The first line of each list that the user has scrolled away from the step. */
export type Scrolled = Partial<Record<List, number>>;

/** No window is higher than this, so that is as much as has to be at hand. */
export const MOST_LINES = 48;

export type Measure = (text: string, font: Font) => number;

export interface Viewport {
  width: number;
  height: number;
  measure: Measure;
  scrolled?: Scrolled;
  /** How far the stage would shrink the picture, to show all that a sentence speaks of. */
  leastScale?: number;
}
