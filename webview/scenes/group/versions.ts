import type { SharedColumn } from '../../../src/join/columns/columns';
import type { GroupDetail } from '../../../src/join/run/run';
import { sideNames } from '../../../src/join/sideNames';
import { both, SIDES, type Both } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { shorten } from '../../../src/messages/format';
import { Chips } from '../chips';
import { heightForRows, outputList } from './output';
import { bufferedRecord } from './records';
import { above, box, clamp, classes, HEADING, label, MARGIN, ROW, rowAt } from '../shapes';
import { cellsText } from '../../timeline/cast';
import type { Moment } from '../../timeline/moment';
import type { Rect, Scene, Sprite, Viewport } from '../../timeline/scene';

const LINE = 22;
const SIGN = 24;
const GAP = 20;
const WIDEST = 640;
/** With this much, the rows stand beside the versions, and with less under them. */
const ROOM_FOR_BOTH = 620;
const FEWEST_LINES = 2;
const LATE = { during: [0.5, 1] as [number, number] };

/** One key's two versions side by side, a line for each column, and the rows that they make. */
export function versionsScene(moment: Moment, group: GroupDetail, viewport: Viewport): Scene {
  const { cast } = moment;
  const room = viewport.width - 2 * MARGIN;
  const isBeside = room >= ROOM_FOR_BOTH;
  const width = Math.min(WIDEST, isBeside ? 0.62 * room : room);
  const nameWidth = Math.round(0.24 * width);
  const half = Math.floor((width - nameWidth - SIGN) / 2);
  const slots = (y: number): Both<Rect> =>
    both((side) => rowAt(MARGIN + nameWidth + (side === 'left' ? 0 : half + SIGN), y, half));
  const heads = slots(HEADING + 4);
  const top = heads.left.y + ROW + 2;
  const rowsHeight = heightForRows(2);

  const free = viewport.height - top - (isBeside ? 0 : rowsHeight + GAP / 2);
  const { listed, more } = columnsToList(moment, group, Math.max(FEWEST_LINES, Math.floor(free / LINE)));
  const bottom = top + (listed.length + Number(more > 0)) * LINE;
  const rest = label('more columns', t('more', { count: more }), rowAt(MARGIN, bottom - LINE, width), {
    ...LATE,
    classes: 'muted',
  });

  const chips = new Chips({ ...cast, groups: [group] }, viewport.measure, half);
  const place = isBeside
    ? { x: MARGIN + width + GAP, y: 0, width: clamp(room - width - GAP, 0, WIDEST) }
    : { x: MARGIN, y: bottom + GAP / 2, width };
  const output = outputList(moment, group, { ...place, height: rowsHeight }, chips, viewport, {
    originsOf: () => heads,
  });
  const files = sideNames(cast.summary.tables);
  const height = Math.max(bottom, output.bottom);
  return {
    width: viewport.width,
    height,
    sprites: [
      ...SIDES.flatMap((side) => [
        label(`version ${side}`, files[side], above(heads[side]), { classes: 'muted', tooltip: files[side] }),
        ...(group[side] > 0
          ? bufferedRecord(moment, group, side, 0, heads[side], chips)
          : [chips.absent(`null ${group.index} ${side}`, side, heads[side], LATE, t('diffNoRow'))]),
      ]),
      ...listed.flatMap((column, n) => columnLine(group, column, slots(top + n * LINE))),
      ...(more > 0 ? [rest] : []),
      ...output.sprites,
    ],
    windows: [output.window],
    focus: { x: 0, y: 0, width: viewport.width, height },
  };
}

type Listed = SharedColumn & { hasChanged: boolean };

/** In the table's order. Where not all fit, those that changed are the last to be left out. */
function columnsToList({ cast }: Moment, { changedIn = [] }: GroupDetail, lines: number) {
  const all = (cast.summary.shared ?? [])
    .map((column, n): Listed => ({ ...column, hasChanged: changedIn.includes(n) }))
    .filter(({ role }) => role !== 'key');
  const byInterest = all.toSorted((a, b) => Number(b.hasChanged) - Number(a.hasChanged));
  const kept = new Set(all.length > lines ? byInterest.slice(0, lines - 1) : all);
  return { listed: all.filter((column) => kept.has(column)), more: all.length - kept.size };
}

function columnLine(group: GroupDetail, column: Listed, slots: Both<Rect>): Sprite[] {
  const { name, role, hasChanged } = column;
  const id = `${group.index} ${column.left}`;
  const { x, y, width } = slots.left;
  const look = { ...LATE, classes: classes(!hasChanged && 'muted') };
  const title = role === 'ignored' ? t('diffIgnored', { column: name }) : name;
  const cells = SIDES.flatMap((side) =>
    group.records[side].flatMap((record) => {
      const text = cellsText([record.cells[column[side]] ?? null]);
      const inside = { ...slots[side], x: slots[side].x + 6, width: width - 10 };
      const value = label(`cell ${id} ${side}`, text, inside, { ...look, font: 'data', tooltip: shorten(text, 400) });
      const mark = box(
        `mark ${id} ${side}`,
        { ...slots[side], y: y + 1, height: LINE - 2 },
        { ...LATE, classes: `changed ${side}` },
      );
      return hasChanged ? [mark, value] : [value];
    }),
  );
  const sign = label(`sign ${id}`, hasChanged ? '≠' : '=', rowAt(x + width, y, SIGN), { ...look, anchor: 'middle' });
  return [
    label(`column ${id}`, title, rowAt(MARGIN, y, x - MARGIN - 6), { ...look, tooltip: title }),
    ...cells,
    ...(group.changedIn && role === 'compared' ? [sign] : []),
  ];
}
