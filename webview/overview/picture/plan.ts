// Where the columns and the lanes stand. None of it depends on the join type, so they keep still when that changes.
import type { RowKind } from '../../../src/join/joinTypes';
import { recordsIn, type Lots } from '../../../src/join/run/overview';
import type { Both } from '../../../src/join/sides';
import { fitText } from '../../draw/fitText';
import type { Font, Rect, Viewport } from '../../timeline/scene';
import { lanesOf, type Lane } from './lanes';
import { stackFrom, type Label } from './marks';
import { allOf, recordsOf, type Subject } from './subject';

export const MARGIN = 12;
export const LINE = 15;
export const INPUT_LABEL = 2 * LINE + 5;
const HEADINGS = 44;
const LEGEND = 26;
const NARROW = 760;
/** The height that the inputs' labels take, and no more than those of what is dropped. */
const LABELS = 84;
export const PART_GAP = 3;
const LANE = { most: 12, leastHeight: 46, label: 19, widestGap: 34 };

/** From the top of a lane down. So the left side's band arrives beside its records, and the right's beside its own. */
export const STRATA: RowKind[] = ['leftOnly', 'matched', 'rightOnly'];

export interface PlacedLane extends Lane {
  rect: Rect;
  strata: Record<RowKind, Rect>;
  /** Above the strata and below them. */
  copyRects: Both<Rect>;
}

export interface Plan extends Subject, Viewport {
  /** The height of one record. */
  scale: number;
  columns: Record<'input' | 'tasks' | 'output', Rect>;
  lanes: PlacedLane[];
  /** The height that the inputs, the lanes or the output may fill. */
  filled: number;
  /** All the records on show, without copies. */
  lots: Lots;
  records: number;
}

export function planOf(subject: Subject, viewport: Viewport): Plan {
  const columns = columnsOf(viewport);
  const { x, y, width } = columns.tasks;
  // What is ruled out stands beside its input, so it must keep clear of that input's label.
  const height = columns.tasks.height - (subject.traffic.ruledOut ? INPUT_LABEL : 0);
  const lanes = lanesOf(subject.traffic, Math.max(3, Math.min(LANE.most, Math.floor(height / LANE.leastHeight))));
  const lots = allOf(subject.traffic);
  const records = recordsOf(lots);
  const carried = lanes.reduce((sum, lane) => sum + lane.records, 0);
  const filled = height - Math.max(LABELS + PART_GAP * lanes.length, LANE.label * lanes.length);
  const scale = filled / Math.max(1, records, carried);
  const gap = Math.min(LANE.widestGap, (height - filled) / lanes.length);
  const spare = height - carried * scale - gap * (lanes.length - 1) - LANE.label;
  const nextLane = stackFrom({ x, width, y: y + LANE.label + spare / 2 });
  // What is ruled out stops short of the shuffle.
  const besideInput = { x: columns.input.x + 1.3 * columns.input.width, width: 0.7 * columns.input.width };
  const placed = lanes.map((lane) => {
    const rect = nextLane(lane.records * scale, gap);
    return layered(lane, lane.span ? rect : { ...rect, ...besideInput }, scale);
  });
  return { ...subject, ...viewport, scale, columns, lanes: placed, filled, lots, records };
}

function layered(lane: Lane, rect: Rect, scale: number): PlacedLane {
  const next = stackFrom(rect);
  const left = next(lane.copies.left * scale);
  const strata = Object.fromEntries(STRATA.map((kind) => [kind, next(recordsIn(lane.lots[kind]) * scale)]));
  const right = next(lane.copies.right * scale);
  return { ...lane, rect, strata: strata as PlacedLane['strata'], copyRects: { left, right } };
}

function columnsOf({ width, height }: Viewport): Plan['columns'] {
  const inner = width - 2 * MARGIN;
  const column = (x: number, across: number): Rect => ({
    x: Math.round(x),
    y: HEADINGS,
    width: Math.round(across),
    height: height - HEADINGS - LEGEND,
  });
  const bar = 0.025 * inner;
  const outputX = width - MARGIN - Math.min(150, 0.21 * inner) - bar;
  const tasksX = MARGIN + 0.24 * inner;
  // In a narrow picture the output's bands give way to the tiles.
  const bands = (width < NARROW ? 0.06 : 0.11) * inner;
  return {
    input: column(MARGIN, 0.08 * inner),
    tasks: column(tasksX, outputX - tasksX - bands),
    output: column(outputX, bar),
  };
}

interface Lettering extends Partial<Pick<Label, 'look' | 'anchor'>> {
  x: number;
  /** Of the baseline. */
  y: number;
  room: number;
  font?: Font;
}

/** The first of the wordings that fits, or else the last, cut short. An empty one leaves the label out. */
export function label({ measure }: Viewport, id: string, wordings: string[], lettering: Lettering): Label[] {
  const { room, font = 'text', look = '', ...place } = lettering;
  const text = wordings.find((each) => measure(each, font) <= room) ?? wordings.at(-1)!;
  return text === '' ? [] : [{ shape: 'label', id, look, font, ...place, text: fitText(text, font, room, measure) }];
}
