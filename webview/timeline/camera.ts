import type { Frame, Rect } from './scene';

const MARGIN = 6;
/** Below this, the type could not be read. */
const LEAST_ZOOM = 0.7;

interface Size {
  width: number;
  height: number;
}

/** In the stage's pixels. */
export interface Shot {
  zoom: number;
  left: number;
  top: number;
}

/** Keeps what the sentence speaks of in view. It scrolls no further than it must, and zooms out only if that fails. */
export function aim(frame: Frame, view: Size, usual: Shot): Shot {
  const { focus, spoken, chief } = frame;
  const header = frame.header?.height ?? 0;
  const fit = Math.min(view.width / spoken.width, view.height / (spoken.height + header + MARGIN));
  const zoom = Math.min(usual.zoom, Math.max(LEAST_ZOOM, fit));
  const show = (shot: Shot, { x, y, width, height }: Rect, margin: number): Shot => ({
    zoom,
    left: reveal(shot.left, (x - margin) * zoom, (x + width + margin) * zoom - view.width),
    top: reveal(shot.top, (y - margin) * zoom, (y + height + margin + header) * zoom - view.height),
  });
  // Each overrules the one before it.
  return show(show(show(usual, focus, MARGIN), spoken, MARGIN / 2), chief, 0);
}

/** The nearest offset that shows all of a span or, if the span is the larger, nothing else. */
const reveal = (offset: number, start: number, end: number): number =>
  Math.max(Math.min(start, end), Math.min(Math.max(start, end), offset));
