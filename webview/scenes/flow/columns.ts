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

export interface Heading {
  title: string;
  detail: string;
  over: Rect;
  isNow: boolean;
  anchor?: 'middle';
}

/** The parts of a picture over their columns, with the step's own lit. */
export function headerOf(headings: Heading[]): Scene['header'] {
  const sprites = headings.flatMap(({ title, detail, over: { x, width }, isNow, anchor }): Sprite[] => [
    label(title, title, rowAt(x, 2, width), { font: 'heading', anchor, classes: classes('station', isNow && 'now') }),
    label(`${title} detail`, detail, rowAt(x, 20, width), { anchor, classes: 'muted' }),
  ]);
  return { height: HEADER_HEIGHT, sprites };
}

export const stationHeading = ({ step }: Moment, station: Station, over: Rect, detail: string): Heading => ({
  title: t('station', { station }),
  detail,
  over,
  isNow: station === step.station,
});

export function inputHeading(moment: Moment, over: Rect): Heading {
  const { left, right } = moment.cast.summary.sides;
  return stationHeading(moment, 'input', over, t('recordCount', { count: left.records + right.records }));
}

export function outputHeading(moment: Moment, over: Rect): Heading {
  const { summary, options, concealsTotal, report } = moment.cast;
  const of = summary.rows[options.type];
  // Only a reduce-side run can say how many rows came before one of a large join's.
  if (report && !summary.whole)
    return stationHeading(moment, 'output', over, concealsTotal ? '' : t('rowCount', { count: of }));
  const rows = t(concealsTotal ? 'rowCount' : 'rowsSoFar', { count: moment.step.rowsWritten, of });
  return stationHeading(moment, 'output', over, rows);
}

/** The shuffle has the gap that it crosses. */
export function flowHeader(moment: Moment, { input, map, reduce, output }: Columns): Scene['header'] {
  const shuffle = { ...map, x: map.x + map.width - 28, width: GAPS.map + 56 };
  return headerOf([
    inputHeading(moment, input),
    stationHeading(moment, 'map', { ...map, width: map.width - 28 }, t('mapWork')),
    { ...stationHeading(moment, 'shuffle', shuffle, t('shuffleWork')), anchor: 'middle' },
    stationHeading(moment, 'reduce', { ...reduce, x: reduce.x + 44, width: reduce.width - 44 }, t('reduceWork')),
    outputHeading(moment, output),
  ]);
}
