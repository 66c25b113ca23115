// Where the columns and the lanes stand. None of it depends on the join type, so they keep still when that changes.
import type { RowKind } from '../../../src/join/joinTypes';
import { recordsIn, sumByKind, type Lots } from '../../../src/join/overview';
import { fitText } from '../../draw/fitText';
import type { Font, Rect, Viewport } from '../../timeline/scene';
import { lanesOf, type Lane } from './lanes';
import { stackFrom, type Label } from './marks';
import { recordsOf, type Subject } from './subject';

export const MARGIN = 12;
export const LINE = 15;
const HEADINGS = 44;
const LEGEND = 26;
/** The height that the inputs' labels take, and no more than those of what is dropped. */
const LABELS = 84;
export const PART_GAP = 3;
const LANE = { most: 12, leastHeight: 46, label: 19, widestGap: 34 };

/** From the top of a lane down. So the left side's band arrives beside its records, and the right's beside its own. */
export const STRATA: RowKind[] = ['leftOnly', 'matched', 'rightOnly'];

export interface PlacedLane extends Lane {
  rect: Rect;
  strata: Record<RowKind, Rect>;
}

export interface Plan extends Subject, Viewport {
  /** The height of one record. */
  scale: number;
  columns: Record<'input' | 'tasks' | 'output', Rect>;
  lanes: PlacedLane[];
  lots: Lots;
  records: number;
}

export function planOf(subject: Subject, viewport: Viewport): Plan {
  const columns = columnsOf(viewport);
  const { height, ...corner } = columns.tasks;
  const lanes = lanesOf(subject.overview, Math.max(3, Math.min(LANE.most, Math.floor(height / LANE.leastHeight))));
  const records = recordsOf(subject.overview.tasks);
  const filled = height - Math.max(LABELS + PART_GAP * lanes.length, LANE.label * lanes.length);
  const scale = filled / Math.max(1, records);
  const gap = Math.min(LANE.widestGap, (height - filled) / lanes.length);
  const spare = height - filled - gap * (lanes.length - 1) - LANE.label;
  const nextLane = stackFrom({ ...corner, y: corner.y + LANE.label + spare / 2 });
  const placed = lanes.map((lane) => {
    const rect = nextLane(lane.records * scale, gap);
    const next = stackFrom(rect);
    const strata = Object.fromEntries(STRATA.map((kind) => [kind, next(recordsIn(lane.lots[kind]) * scale)]));
    return { ...lane, rect, strata: strata as PlacedLane['strata'] };
  });
  return { ...subject, ...viewport, scale, columns, lanes: placed, lots: sumByKind(subject.overview.tasks), records };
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
  return {
    input: column(MARGIN, 0.08 * inner),
    tasks: column(tasksX, outputX - tasksX - 0.11 * inner),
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
