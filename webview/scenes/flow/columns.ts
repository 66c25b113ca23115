import { t } from '../../../src/messages';
import type { Moment } from '../../timeline/moment';
import type { Rect, Scene, Sprite } from '../../timeline/scene';
import type { Station } from '../../timeline/story';
import { clamp, classes, label, MARGIN, rowAt } from '../shapes';

/** From this width on, the whole pipeline is in view, under headings of its own. */
export const WHOLE_PIPELINE = 880;
export const HEADER_HEIGHT = 44;
export const PADDING = 6;
/** Between two boxes, one above the other. */
export const GAP = 6;
/** Between two sorted runs. */
export const RUN_GAP = 5;

const WIDTH = { narrowest: 720, scrolling: 1060, most: 1700 };
const SHARES = { input: 0.15, map: 0.2, reduce: 0.39, output: 0.26 };
const GAPS = { input: 22, map: 52, reduce: 14, output: 0 };
const ALL_GAPS = Object.values(GAPS).reduce((sum, gap) => sum + gap);

export type Columns = Record<keyof typeof SHARES, Rect>;

/** The distance between lines, and the height of a box's title. */
export interface Spacing {
  pitch: number;
  title: number;
}

/** Lines are set further apart when there is room, which makes the links between them easier to follow. */
export const SPACINGS: Spacing[] = [34, 32, 30, 28, 26, 24].map((pitch) => ({ pitch, title: pitch > 26 ? 24 : 20 }));

/** Where the whole picture does not fit, it scrolls, and is sized so that a reducer and its output do. */
export function pictureWidth(room: number): number {
  if (room >= WHOLE_PIPELINE) return Math.min(room, WIDTH.most);
  const fitsReducer = (room - 2 * MARGIN - GAPS.reduce) / (SHARES.reduce + SHARES.output) + 2 * MARGIN + ALL_GAPS;
  return Math.floor(clamp(fitsReducer, WIDTH.narrowest, WIDTH.scrolling));
}

export function layOutColumns(width: number): Columns {
  const room = width - 2 * MARGIN - ALL_GAPS;
  let x = MARGIN;
  const next = (column: keyof Columns): Rect => {
    const rect = { x, y: 0, width: Math.floor(room * SHARES[column]), height: 0 };
    x += rect.width + GAPS[column];
    return rect;
  };
  return { input: next('input'), map: next('map'), reduce: next('reduce'), output: next('output') };
}

/** The stations over their columns, with the step's own lit. The shuffle has the gap that it crosses. */
export function flowHeader(
  { cast: { summary, options, concealsTotal }, step }: Moment,
  columns: Columns,
): Scene['header'] {
  const { input, map, reduce, output } = columns;
  const shuffle = { ...map, x: map.x + map.width - 28, width: GAPS.map + 56 };
  const rows = t(concealsTotal ? 'rowCount' : 'rowsSoFar', { count: step.rowsWritten, of: summary.rows[options.type] });
  const headings: [Station, Rect, string][] = [
    ['input', input, t('recordCount', { count: summary.sides.left.records + summary.sides.right.records })],
    ['map', { ...map, width: map.width - 28 }, t('mapWork')],
    ['shuffle', shuffle, t('shuffleWork')],
    ['reduce', { ...reduce, x: reduce.x + 44, width: reduce.width - 44 }, t('reduceWork')],
    ['output', output, rows],
  ];
  const sprites = headings.flatMap(([station, { x, width }, detail]): Sprite[] => {
    const anchor = station === 'shuffle' ? 'middle' : undefined;
    const look = classes('station', station === step.station && 'now');
    return [
      label(station, t('station', { station }), rowAt(x, 2, width), { font: 'heading', anchor, classes: look }),
      label(`${station} detail`, detail, rowAt(x, 20, width), { anchor, classes: 'muted' }),
    ];
  });
  return { height: HEADER_HEIGHT, sprites };
}
