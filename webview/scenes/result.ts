import type { GroupDetail, GroupRow } from '../../src/join/run/run';
import { t } from '../../src/messages';
import type { Cast } from '../timeline/cast';
import { firstPart, partOf, titleOf } from '../timeline/ids';
import type { Rect, Scene, Sprite, Viewport } from '../timeline/scene';
import { Chips } from './chips';
import { label, MARGIN, rowAt } from './shapes';

const LINE = 24;
const TOP = 20;
const GAP = 14;
const MOST_COLUMNS = 8;
const COLUMN = { least: 190, most: 520 };

type Line = { part: string } | { group: GroupDetail; row: GroupRow } | { more: number };

/** Every row on stage under the name of its part file, in as many columns as it takes to see them all at once. */
export function resultScene(cast: Cast, viewport: Viewport): Scene {
  const { measure } = viewport;
  const lines = linesOf(cast);
  const count = columnCount(lines.length, viewport);
  const width = Math.max(viewport.width, widthFor(count));
  const room = width - 2 * MARGIN + GAP;
  const columnWidth = Math.min(COLUMN.most, Math.floor(room / count) - GAP);
  const left = Math.floor((width - count * (columnWidth + GAP) + GAP) / 2);
  const chips = new Chips(cast, measure, 0.6 * columnWidth);
  const columns = inColumns(lines, count);

  const draw = (line: Line, rect: Rect): Sprite[] => {
    if ('row' in line) return chips.row(line.group, line.row, rect, {}, { during: [0, 1] });
    if ('more' in line) return [label('more rows', t('more', { count: line.more }), rect, { classes: 'muted' })];
    return [label(titleOf(line.part), line.part, rect, { font: 'data' })];
  };
  const sprites = columns.flatMap((column, n) => {
    const slot = (line: number): Rect => rowAt(left + n * (columnWidth + GAP), TOP + line * LINE, columnWidth);
    const names = column.some((line) => 'row' in line) ? chips.rowHeadings(`result ${n}`, slot(0)) : [];
    return [...names, ...column.flatMap((line, at) => draw(line, slot(at)))];
  });
  const bottom = TOP + Math.max(...columns.map(({ length }) => length)) * LINE;
  return { width, height: bottom, sprites, focus: { x: 0, y: 0, width, height: bottom } };
}

const widthFor = (columns: number): number => columns * (COLUMN.least + GAP) - GAP + 2 * MARGIN;

/** The fewest columns that show every line at the largest size. If that would be too small, the lines scroll. */
function columnCount(lines: number, { width, height, leastScale = 1 }: Viewport): number {
  const counts = Array.from({ length: MOST_COLUMNS }, (_, n) => n + 1);
  const scale = (count: number): number =>
    Math.min(1, width / widthFor(count), height / (TOP + Math.ceil(lines / count) * LINE));
  const best = counts.reduce((a, b) => (scale(b) > scale(a) ? b : a));
  return scale(best) >= leastScale ? best : (counts.findLast((count) => widthFor(count) <= width) ?? 1);
}

function linesOf(cast: Cast): Line[] {
  const { groups, summary, options } = cast;
  const rows = groups.flatMap((group) => group.output.map((row) => ({ group, row })));
  const lines = rows.flatMap((line, n): Line[] =>
    n > 0 && partOf(line.group) === partOf(rows[n - 1]!.group) ? [line] : [{ part: partOf(line.group) }, line],
  );
  const more = summary.rows[options.type] - rows.length;
  return [...(rows.length > 0 ? lines : [{ part: firstPart(cast) }]), ...(more > 0 ? [{ more }] : [])];
}

/** Columns of about one height. None ends in a part file's name. */
function inColumns(lines: Line[], count: number): Line[][] {
  if (count === 1 || lines.length < 2) return [lines];
  const even = Math.ceil(lines.length / count);
  const end = even > 1 && 'part' in lines[even - 1]! ? even - 1 : even;
  return [lines.slice(0, end), ...inColumns(lines.slice(end), count - 1)];
}
