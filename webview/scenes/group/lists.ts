import type { Pairing } from '../../../src/join/joinTypes';
import type { GroupDetail } from '../../../src/join/run/run';
import { sideNames } from '../../../src/join/sideNames';
import { both, SIDES, type Both, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { lengthOf, nthRow } from '../../timeline/cast';
import type { Moment } from '../../timeline/moment';
import type { Rect, Scene, Sprite, Viewport } from '../../timeline/scene';
import { buffer } from '../buffer';
import { Chips } from '../chips';
import { FOLLOWING, isInView, listWindow, type PlacedWindow } from '../listWindow';
import { CHIP_HEIGHT, label, labelPair, leftOf, link, MARGIN, rightOf, ROW, rowAt } from '../shapes';
import { heightForRows, LIST_TOP, outputList } from './output';
import { bufferedRecord } from './records';

const PAIR_GAP = 18;
const GAP = 16;
/** In less than this, the rows go under the two sides. */
const THREE_ACROSS = 520;
const MOST_WIDTH = 1200;

/** A group of any size: its two sides and its rows, as three lists that scroll. */
export function listsScene(moment: Moment, group: GroupDetail, viewport: Viewport): Scene {
  const { cast, step } = moment;
  const rooms = roomsIn(viewport, group);
  const names = sideNames(cast.summary.tables);
  const newest = nthRow(cast, group, moment.rowsOut(group) - 1);
  const windows = both((side) => {
    const wanted = { list: side, name: names[side], length: lengthOf(cast, group, side), pitch: ROW };
    return listWindow({ ...wanted, current: newest?.[side] ?? 0 }, rooms[side], viewport);
  });
  const chips = new Chips({ ...cast, groups: [group] }, viewport.measure, rooms.left.width);

  const slotOf = (row: Pairing, side: Side): Rect | undefined =>
    row[side] !== null && isInView(windows[side], row[side]) ? windows[side].slot(row[side]) : undefined;
  const output = outputList(moment, group, rooms.rows, chips, viewport, {
    originsOf: (row) => both((side) => slotOf(row, side)),
  });
  const [from, to] = SIDES.map((side) => step.row && slotOf(step.row, side));
  const look = { classes: `pair current ${chips.colour(group)}`, during: FOLLOWING };
  const pair = from && to ? [link(`pair ${group.index}`, rightOf(from), leftOf(to), look)] : [];

  const side = (each: Side): Sprite[] => {
    const window = windows[each];
    const { x, width } = window.rect;
    const title = labelPair(
      `list ${each}`,
      [names[each], ...rangeTexts(window, group[each])],
      rowAt(x, 0, width),
      viewport.measure,
    );
    if (window.length === 0)
      return [
        ...title,
        label(`none ${each}`, t('recordCount', { count: 0 }), window.slot(0), { classes: 'muted', anchor: 'middle' }),
      ];
    return [...title, ...window.items.flatMap((n) => bufferedRecord(moment, group, each, n, window.slot(n), chips))];
  };
  const columns = both((each) => ({
    ...windows[each].rect,
    height: Math.max(CHIP_HEIGHT, windows[each].rect.height - 3),
  }));
  return {
    width: viewport.width,
    height: Math.max(output.bottom, ...SIDES.map((each) => columns[each].y + columns[each].height + 3)),
    sprites: [
      ...buffer(cast, group, columns, chips, rooms.left.width),
      ...pair,
      ...SIDES.flatMap(side),
      ...output.sprites,
    ],
    windows: [windows.left, windows.right, output.window],
    focus: rowAt(0, 0, viewport.width),
  };
}

/** Which records are in view, in fewer and fewer words. */
function rangeTexts({ first, lines }: PlacedWindow, of: number): string[] {
  const [from, to] = [first + 1, first + lines].map((count) => t('number', { count }));
  return lines < of ? [t('itemRange', { first: first + 1, last: first + lines, of }), `${from}–${to}`] : [];
}

function roomsIn(viewport: Viewport, group: GroupDetail): Both<Rect> & { rows: Rect } {
  const room = Math.min(MOST_WIDTH, viewport.width) - 2 * MARGIN;
  const top = LIST_TOP + 2;
  const sides = (width: number, height: number): Both<Rect> => ({
    left: { x: MARGIN, y: top, width, height },
    right: { x: MARGIN + width + PAIR_GAP, y: top, width, height },
  });
  if (viewport.width >= THREE_ACROSS) {
    const width = Math.floor(0.28 * (room - PAIR_GAP - GAP));
    const x = MARGIN + 2 * width + PAIR_GAP + GAP;
    const rows = { x, y: 2, width: MARGIN + room - x, height: viewport.height - 2 };
    return { ...sides(width, viewport.height - top), rows };
  }
  const lines = Math.floor((viewport.height - top - heightForRows(0) - 4) / ROW);
  const height = Math.max(1, Math.min(Math.ceil(0.6 * lines), lines - 1, Math.max(group.left, group.right))) * ROW;
  const y = top + height + 4;
  return {
    ...sides(Math.floor((room - PAIR_GAP) / 2), height),
    rows: { x: MARGIN, y, width: room, height: viewport.height - y },
  };
}
