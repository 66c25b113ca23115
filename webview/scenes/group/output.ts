import type { GroupDetail, GroupRow } from '../../../src/join/run/run';
import type { Both } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { lengthOf, nthRow } from '../../timeline/cast';
import { restId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import type { ListWindow, Rect, Sprite, Viewport } from '../../timeline/scene';
import { placeOfRow } from '../../timeline/story';
import type { Chips } from '../chips';
import { FOLLOWING, listWindow } from '../listWindow';
import { box, classes, HEADING, label, ROW, rowAt } from '../shapes';

/** A title, and under it the names of the columns. */
export const LIST_TOP = 21 + HEADING;

export const heightForRows = (rows: number): number => LIST_TOP + rows * ROW;

interface Manner {
  /** It takes the place of the count of rows, if it fits. */
  legend?: string;
  /** Where the records of a new row fly in from. */
  originsOf: (row: GroupRow) => Partial<Both<Rect>>;
}

/** A group's rows, in a window that follows the newest. One still to be written is an outline, and a click goes to it. */
export function outputList(
  moment: Moment,
  group: GroupDetail,
  room: Rect,
  chips: Chips,
  viewport: Viewport,
  { legend, originsOf }: Manner,
): { sprites: Sprite[]; window: ListWindow; bottom: number } {
  const { cast, step } = moment;
  const { type } = cast.options;
  const total = group.rows[type];
  const reachable = lengthOf(cast, group, 'rows');
  const written = moment.rowsOut(group);
  const hasRest = moment.reached('rest', group);
  const numberWidth = viewport.measure(t('number', { count: total }), 'text') + 8;
  const window = listWindow(
    {
      list: 'rows',
      name: t('output'),
      length: reachable + Number(total > reachable),
      current: written - Number(!hasRest),
      pitch: ROW,
    },
    { x: room.x + numberWidth, y: room.y + LIST_TOP, width: room.width - numberWidth, height: room.height - LIST_TOP },
    viewport,
  );

  const line = (n: number): Sprite[] => {
    const rect = window.slot(n);
    const more = t('more', { count: total - reachable });
    if (n === reachable) return hasRest ? [label(restId(group), more, rect, { classes: 'muted' })] : [];
    const row = nthRow(cast, group, n);
    const index = row?.index ?? n;
    const target = row && { step: placeOfRow(group, row) };
    const look = { anchor: 'end' as const, classes: 'muted', during: FOLLOWING };
    const number = label(
      `number ${group.index}.${index}`,
      t('number', { count: index + 1 }),
      rowAt(room.x, rect.y, numberWidth - 6),
      look,
    );
    const outline = box(`awaited ${group.index}.${index}`, rect, { classes: 'awaited', target, during: FOLLOWING });
    if (!row || n >= written) return [number, outline];
    const isNew = row === step.row;
    const extras = { target, classes: classes(isNew && 'current'), ...(!isNew && { during: FOLLOWING }) };
    return [number, ...(isNew ? [outline] : []), ...chips.row(group, row, rect, isNew ? originsOf(row) : {}, extras)];
  };

  const titleWidth = viewport.measure(t('output'), 'heading') + 10;
  const beside = rowAt(room.x + titleWidth, room.y, room.width - titleWidth);
  const soFar = t('rowsSoFar', { count: step.rowsWritten - group.rowsBefore, of: total });
  const [long, short] = total > 0 ? [legend ?? soFar, soFar] : [t('noRowsOut', { type }), t('rowCount', { count: 0 })];
  const sprites = [
    label(`output ${group.index}`, t('output'), rowAt(room.x, room.y, titleWidth), { font: 'heading' }),
    label(`legend ${group.index}`, viewport.measure(long, 'text') <= beside.width ? long : short, beside, {
      classes: 'muted',
    }),
    ...(total > 0 ? chips.rowHeadings(`names ${group.index}`, window.slot(window.first)) : []),
    ...window.items.flatMap(line),
  ];
  return { sprites, window, bottom: window.rect.y + Math.max(window.rect.height, 4) };
}
