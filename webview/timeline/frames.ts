import { easeCubicInOut } from 'd3-ease';
import { Moment } from './moment';
import { around, type Frame, type Pose, type Rect, type Scene, type Sprite } from './scene';
import type { Story } from './story';

const RECT = ['x', 'y', 'width', 'height'] as const;
const POSE = [...RECT, 'opacity', 'reveal', 'pill'] as const;

/** Returns the frame for any time. Playing, stepping, scrubbing and testing all go through this. */
export function framesOf(story: Story, sceneAt: (moment: Moment) => Scene): (time: number) => Frame {
  const keyFrames: Frame[] = [];
  const keyFrame = (index: number): Frame =>
    (keyFrames[index] ??= speakingOf(story.steps[index]!.about, sceneAt(new Moment(story, index))));
  return (unbounded) => {
    const time = Math.max(0, Math.min(story.steps.length - 1, unbounded));
    const before = Math.floor(time);
    return before === time ? keyFrame(time) : between(keyFrame(before), keyFrame(before + 1), time - before);
  };
}

function speakingOf(about: string[], scene: Scene): Frame {
  const ids = new Set(about);
  const sprites = scene.sprites.map((sprite) => (ids.has(sprite.id) ? { ...sprite, spoken: true } : sprite));
  const spoken = sprites.filter((sprite) => sprite.spoken);
  const chief = spoken.find(({ id }) => id === about[0]) ?? spoken[0] ?? scene.focus;
  return { ...scene, sprites, spoken: around(chief, ...spoken), chief };
}

function between(from: Frame, to: Frame, progress: number): Frame {
  const earlier = new Map(from.sprites.map((sprite) => [sprite.id, sprite]));
  const staying = to.sprites.flatMap((sprite) => {
    const start = earlier.get(sprite.id);
    earlier.delete(sprite.id);
    return move(start, sprite, progress);
  });
  const leaving = [...earlier.values()].map((sprite) => ({
    ...sprite,
    spoken: false,
    opacity: sprite.opacity * Math.max(0, 1 - 3 * progress),
  }));
  const pan = (rect: 'focus' | 'spoken' | 'chief'): Rect =>
    mix<Rect>(RECT, from[rect], to[rect], easeCubicInOut(progress));
  return {
    ...to,
    width: Math.max(from.width, to.width),
    height: Math.max(from.height, to.height),
    sprites: [...staying, ...leaving.filter(({ opacity }) => opacity > 0)],
    focus: pan('focus'),
    spoken: pan('spoken'),
    chief: pan('chief'),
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
