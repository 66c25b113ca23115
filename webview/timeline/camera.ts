import { easeCubicInOut } from 'd3-ease';
import type { Frame, Rect } from './scene';

const MARGIN = 6;
/** Below this, the type could not be read. */
export const LEAST_ZOOM = 0.7;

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
export function aim(frameAt: (time: number) => Frame, time: number, view: Size, usual: Shot): Shot {
  const frame = frameAt(time);
  const header = frame.header?.height ?? 0;
  const zoomAt = (step: number): number => zoomFor(frameAt(step), view, usual.zoom);
  const [from, to] = [zoomAt(Math.floor(time)), zoomAt(Math.ceil(time))];
  const zoom = from + (to - from) * easeCubicInOut(time % 1);
  const show = (shot: Shot, { x, y, width, height }: Rect, margin: number): Shot => ({
    zoom,
    left: reveal(shot.left, (x - margin) * zoom, (x + width + margin) * zoom - view.width),
    top: reveal(shot.top, (y - margin) * zoom, (y + height + margin + header) * zoom - view.height),
  });
  // Each overrules the one before it.
  return show(show(show(usual, frame.focus, MARGIN), frame.spoken, MARGIN / 2), frame.chief, 0);
}

/** A crowd that could not be read if it were all in view is left at its size, and shown from its chief. */
function zoomFor({ spoken, header }: Frame, view: Size, usual: number): number {
  const fit = Math.min(
    view.width / (spoken.width + MARGIN),
    view.height / (spoken.height + (header?.height ?? 0) + MARGIN),
  );
  return fit < LEAST_ZOOM ? usual : Math.min(usual, fit);
}

/** The nearest offset that shows all of a span or, if the span is the larger, nothing else. */
const reveal = (offset: number, start: number, end: number): number =>
  Math.max(Math.min(start, end), Math.min(Math.max(start, end), offset));
