import { MOST_LINES, type ListWindow, type Rect, type Viewport } from '../timeline/scene';
import { clamp, rowAt } from './shapes';

export const SCROLL_BAR = 12;
/** A list that follows the step moves before the new row sets out. */
export const FOLLOWING: [number, number] = [0, 0.3];

export interface PlacedWindow extends ListWindow {
  /** The items in view. */
  items: number[];
  /** Where an item stands, if it is in view. */
  slot(n: number): Rect;
}

interface Wanted extends Pick<ListWindow, 'list' | 'name' | 'length'> {
  /** It is kept in the middle, unless the user has scrolled. */
  current: number;
  pitch: number;
}

/** As many lines of a list as there is room for. */
export function listWindow(
  { list, name, length, current, pitch }: Wanted,
  room: Rect,
  { scrolled }: Viewport,
): PlacedWindow {
  const lines = Math.min(length, clamp(Math.floor(room.height / pitch), 1, MOST_LINES));
  const first = clamp(scrolled?.[list] ?? current - Math.floor(lines / 2), 0, length - lines);
  const width = room.width - (lines < length ? SCROLL_BAR : 0);
  return {
    list,
    name,
    length,
    first,
    lines,
    rect: { ...room, height: lines * pitch },
    items: Array.from({ length: lines }, (_, n) => first + n),
    slot: (n) => rowAt(room.x, room.y + (n - first) * pitch, width),
  };
}

export const isInView = ({ first, lines }: ListWindow, n: number): boolean => n >= first && n < first + lines;
