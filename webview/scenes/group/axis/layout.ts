import type { SourceRecord } from '../../../../src/join/run/run';
import { compareSortKeys } from '../../../../src/join/run/sortKeys';
import { both, SIDES, type Both, type Side } from '../../../../src/join/sides';
import { shorten } from '../../../../src/messages/format';
import { valueOf, type Compared } from '../../../timeline/compared';
import type { Rect, Viewport } from '../../../timeline/scene';
import { CHIP_HEIGHT, clamp, HEADING, MARGIN, rowAt } from '../../shapes';
import { heightForRows } from '../output';

export const TOP = HEADING + 6;
const LINE = { least: 25, most: 34 };
const LANE = { most: 14, allOf: 70 };
const GUTTER = 10;
const GAP = 18;
const CHIP = { least: 96, most: 220 };
const OUTPUT = { least: 210, most: 520 };
const LONGEST_VALUE = 23;

/** One value on the axis. It takes a line for each record of a side that has it. */
export interface Tick {
  sortKey: string;
  text: string;
  line: number;
  lines: number;
}

/** Values run down the middle at even steps, with each side's records beside their own. Links and bands lie in lanes. */
export class AxisLayout {
  readonly ticks: Tick[];
  readonly chipWidth: number;
  readonly bounds: Rect;
  /** The room for the group's rows. */
  readonly output: Rect;
  /** Nothing of it is below the stage's foot. */
  readonly fits: boolean;
  private readonly lanes = new Map<SourceRecord, number>();
  private readonly pitch: number;
  private readonly laneWidth: number;
  private readonly gutters: Record<Side, number>;
  private readonly tickWidth: number;

  constructor(
    private readonly records: Both<SourceRecord[]>,
    rows: number,
    compared: Compared,
    { width, height, measure }: Viewport,
  ) {
    this.ticks = ticksOf(records, compared);
    const lanes = this.dealLanes(compared.banded ? records[compared.banded] : []);
    this.laneWidth = Math.min(LANE.most, LANE.allOf / lanes);
    this.gutters = both(
      (side) => GUTTER + (side === (compared.banded ?? 'right') ? lanes * this.laneWidth + GUTTER : 0),
    );
    this.tickWidth = Math.max(30, ...this.ticks.map(({ text }) => measure(text, 'data') + 14));

    const room = width - 2 * MARGIN;
    const middle = this.gutters.left + this.tickWidth + this.gutters.right;
    const isBeside = room - middle - 2 * CHIP.least >= OUTPUT.least + GAP;
    const forChips = room - middle - (isBeside ? Math.max(OUTPUT.least, 0.36 * (room - middle)) + GAP : 0);
    this.chipWidth = clamp(Math.floor(forChips / 2), CHIP.least, CHIP.most);
    const lines = this.ticks.reduce((sum, tick) => sum + tick.lines, 0);
    const under = isBeside ? 0 : heightForRows(clamp(rows, 1, 3)) + GUTTER;
    this.pitch = clamp(Math.floor((height - TOP - under - HEADING) / lines), LINE.least, LINE.most);
    this.bounds = { x: MARGIN, y: 0, width: middle + 2 * this.chipWidth, height: TOP + lines * this.pitch };

    this.fits = this.bounds.height + HEADING + under <= height;

    const x = isBeside ? MARGIN + this.bounds.width + GAP : MARGIN;
    const y = isBeside ? 2 : this.bounds.height + HEADING;
    const tall = Math.max(height - y, isBeside ? this.bounds.height : under);
    this.output = { x, y, width: Math.min(OUTPUT.most, width - MARGIN - x), height: tall };
  }

  /** A side's first line. */
  column(side: Side): Rect {
    return rowAt(side === 'left' ? MARGIN : MARGIN + this.bounds.width - this.chipWidth, TOP, this.chipWidth);
  }

  slot(record: SourceRecord): Rect {
    const [sortKey] = record.along!.sortKeys;
    const equals = this.records[record.side].filter(({ along }) => along!.sortKeys[0] === sortKey);
    return { ...this.column(record.side), y: TOP + (this.tick(sortKey!).line + equals.indexOf(record)) * this.pitch };
  }

  tick(sortKey: string): Tick {
    return this.ticks.find((tick) => tick.sortKey === sortKey)!;
  }

  rectOf({ line, lines }: Tick): Rect {
    const x = MARGIN + this.chipWidth + this.gutters.left;
    return { x, y: TOP + line * this.pitch, width: this.tickWidth, height: (lines - 1) * this.pitch + CHIP_HEIGHT };
  }

  /** The middle of a band's lane, or of the one lane that links take where there are no bands. */
  laneX(record: SourceRecord): number {
    const { x, width } = this.rectOf(this.ticks[0]!);
    const offset = GUTTER + ((this.lanes.get(record) ?? 0) + 0.5) * this.laneWidth;
    return record.side === 'left' ? x - offset : x + width + offset;
  }

  /** Bands that touch or overlap get different lanes. Returns how many there are. */
  private dealLanes(bands: SourceRecord[]): number {
    const ends: number[] = [];
    const linesOf = ({ along }: SourceRecord): number[] =>
      along!.sortKeys.slice(0, 2).map((key) => this.tick(key).line);
    for (const band of bands.toSorted((a, b) => linesOf(a)[0]! - linesOf(b)[0]!)) {
      const [low, high] = linesOf(band);
      const free = ends.findIndex((end) => end < low!);
      const lane = free < 0 ? ends.length : free;
      ends[lane] = Math.max(low!, high!);
      this.lanes.set(band, lane);
    }
    return Math.max(1, ends.length);
  }
}

function ticksOf(records: Both<SourceRecord[]>, { all, banded }: Compared): Tick[] {
  const texts = new Map<string, string>();
  for (const record of [...records.left, ...records.right]) {
    for (const part of record.side === banded ? [0, 1] : [0])
      texts.set(record.along!.sortKeys[part]!, shorten(valueOf(record, all[part]!), LONGEST_VALUE));
  }
  let next = 0;
  return [...texts]
    .sort(([a], [b]) => compareSortKeys(a, b))
    .map(([sortKey, text]) => {
      const counts = SIDES.map((side) => records[side].filter(({ along }) => along!.sortKeys[0] === sortKey).length);
      const [line, lines] = [next, Math.max(1, ...counts)];
      next += lines;
      return { sortKey, text, line, lines };
    });
}
