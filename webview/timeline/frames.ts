import { easeCubicInOut } from 'd3-ease';
import { Moment } from './moment';
import type { Pose, Rect, Scene, Sprite } from './scene';
import type { Story } from './story';

const RECT = ['x', 'y', 'width', 'height'] as const;
const POSE = [...RECT, 'opacity', 'reveal', 'pill'] as const;

/** Returns the frame for any time. Playing, stepping, scrubbing and testing all go through this. */
export function framesOf(story: Story, sceneAt: (moment: Moment) => Scene): (time: number) => Scene {
  const keyFrames: Scene[] = [];
  const keyFrame = (index: number): Scene => (keyFrames[index] ??= sceneAt(new Moment(story, index)));
  return (unbounded) => {
    const time = Math.max(0, Math.min(story.steps.length - 1, unbounded));
    const before = Math.floor(time);
    return before === time ? keyFrame(time) : between(keyFrame(before), keyFrame(before + 1), time - before);
  };
}

function between(from: Scene, to: Scene, progress: number): Scene {
  const earlier = new Map(from.sprites.map((sprite) => [sprite.id, sprite]));
  const staying = to.sprites.flatMap((sprite) => {
    const start = earlier.get(sprite.id);
    earlier.delete(sprite.id);
    return move(start, sprite, progress);
  });
  const leaving = [...earlier.values()].map((sprite) => ({
    ...sprite,
    opacity: sprite.opacity * Math.max(0, 1 - 3 * progress),
  }));
  return {
    ...to,
    height: Math.max(from.height, to.height),
    sprites: [...staying, ...leaving.filter(({ opacity }) => opacity > 0)],
    focus: mix<Rect>(RECT, from.focus, to.focus, easeCubicInOut(progress)),
  };
}

function move(earlier: Sprite | undefined, sprite: Sprite, progress: number): Sprite | [] {
  const [begin, end] = sprite.during ?? [0, 1];
  if (!earlier && progress <= begin) return [];
  const start: Pose = earlier ?? { ...sprite, ...(sprite.from ?? { opacity: 0 }) };
  // An unchanged sprite is returned as the same object, which lets the painter skip it.
  if (progress >= end || POSE.every((field) => start[field] === sprite[field])) return sprite;
  const eased = easeCubicInOut(Math.max(0, (progress - begin) / (end - begin)));
  const moved = mix<Pose>(POSE, start, sprite, eased);
  const x = moved.x + (sprite.swing ?? 0) * Math.sin(Math.PI * eased);
  // In whole pixels, a record's text is fitted again only a few times on its way.
  return { ...sprite, ...moved, x, width: sprite.kind === 'record' ? Math.round(moved.width) : moved.width };
}

function mix<T extends Record<keyof T, number>>(fields: readonly (keyof T)[], from: T, to: T, share: number): T {
  return Object.fromEntries(fields.map((field) => [field, from[field] + (to[field] - from[field]) * share])) as T;
}
