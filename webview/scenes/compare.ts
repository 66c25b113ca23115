import { SIDES } from '../../src/join/sides';
import { JOIN_TYPES, RULES, type JoinType } from '../../src/join/joinTypes';
import type { GroupDetail, GroupRow } from '../../src/join/run/run';
import { sideNames } from '../../src/join/sideNames';
import { t } from '../../src/messages';
import { labelOf, nthRow, TAGS, type Cast } from '../timeline/cast';
import { counterpart } from '../timeline/compareStory';
import { CURSOR_ID, restId } from '../timeline/ids';
import type { Moment } from '../timeline/moment';
import type { ListWindow, Rect, Scene, Sprite, Viewport } from '../timeline/scene';
import { placeOfRow } from '../timeline/story';
import { Chips } from './chips';
import { FOLLOWING, listWindow, SCROLL_BAR } from './listWindow';
import { AT_REST, box, clamp, classes, HEADING, label, MARGIN, rowAt } from './shapes';

const LINE = 28;
const GROUP_GAP = 8;
const TOP = HEADING + 2;
const HEADER_LINE = 18;
/** For a count too long for its column. */
const ROUGHLY = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** A group's nth row. One past the last on stage stands for the rest of a large group. */
interface Line {
  group: GroupDetail;
  n: number;
  y: number;
}

/** A line for each row of the full join, and a column for what each join type makes of it. */
export function compareScenes(cast: Cast, viewport: Viewport, chosen: JoinType): (moment: Moment) => Scene {
  const room = viewport.width - 2 * MARGIN - (cast.excerpt ? SCROLL_BAR : 0);
  const names = JOIN_TYPES.map((type) => viewport.measure(t('typeName', { type }), 'heading'));
  const cellWidth = Math.floor(clamp((room - 260) / JOIN_TYPES.length, Math.max(...names) + 6, 130));
  const sourceWidth = clamp(room - 8 - JOIN_TYPES.length * cellWidth, 150, 520);
  const cell = (type: JoinType, y: number): Rect =>
    rowAt(MARGIN + sourceWidth + 8 + JOIN_TYPES.indexOf(type) * cellWidth, y, cellWidth);
  const source = (y: number): Rect => rowAt(MARGIN, y, sourceWidth);
  const right = cell(JOIN_TYPES.at(-1)!, 0).x + cellWidth;
  const chips = new Chips(cast, viewport.measure, 0.6 * sourceWidth);
  const header = totals(cast, chosen, { cell, source }, viewport);

  /** A row in miniature: a tag for each record in it, and NULL for each that is missing. */
  const tokens = ({ group, y }: Line, row: GroupRow, type: JoinType, made: boolean): Sprite[] => {
    const id = `${group.index}.${row.index} ${type}`;
    const pairing = counterpart(cast, group, row, type);
    const dash = label(`none ${id}`, '–', cell(type, y), { anchor: 'middle', classes: 'muted', during: FOLLOWING });
    if (!pairing) return made ? [dash] : [];
    const size = Math.min(46, (cellWidth - 6) / 2);
    const sides = RULES[type].rightColumns ? SIDES : (['left'] as const);
    return sides.flatMap((side, n): Sprite[] => {
      const absent = pairing[side] === null;
      const token = {
        ...AT_REST,
        ...rowAt(cell(type, y).x + (cellWidth - sides.length * size) / 2 + n * size, y, size),
        kind: 'record' as const,
        side,
        keyText: TAGS[side],
        text: absent ? (size > 44 ? 'NULL' : '∅') : '',
        path: chips.path(group, row),
        during: FOLLOWING,
      };
      const outline = {
        ...token,
        id: `outline ${id} ${side}`,
        text: '',
        classes: classes('outline', absent && 'absent'),
      };
      const look = classes('token', chips.colour(group), absent && 'absent');
      const filled = { ...token, id: `token ${id} ${side}`, pill: absent ? 0 : size, classes: look };
      return made ? [outline, { ...filled, from: { x: token.x - 16, opacity: 0 } }] : [outline];
    });
  };

  const lineSprites = (moment: Moment, line: Line): Sprite[] => {
    const { group, n, y } = line;
    const row = nthRow(cast, group, n);
    if (row) {
      const look = {
        target: { step: placeOfRow(group, row) },
        during: FOLLOWING,
        classes: classes(row === moment.step.row && 'current'),
      };
      const made = n < moment.rowsOut(group);
      return [
        ...chips.row(group, row, source(y), {}, look),
        ...JOIN_TYPES.flatMap((type) => tokens(line, row, type, made)),
      ];
    }
    if (cast.excerpt) return [box(`awaited ${n}`, source(y), { classes: 'awaited' })];
    const rest = (type: JoinType): number => group.rows[type] - group.pairings[type].length;
    return [
      label(restId(group), t('more', { count: rest('full') }), source(y), { classes: 'muted' }),
      ...JOIN_TYPES.filter(() => moment.reached('rest', group)).map((type) => {
        const text = rest(type) > 0 ? `+${t('number', { count: rest(type) })}` : '–';
        return label(`${restId(group)} ${type}`, text, cell(type, y), { anchor: 'middle', classes: 'muted' });
      }),
    ];
  };

  return (moment) => {
    const { step } = moment;
    const list = {
      x: MARGIN,
      y: TOP,
      width: right - MARGIN + SCROLL_BAR,
      height: viewport.height - header.height - TOP,
    };
    const { lines, windows } = cast.excerpt
      ? linesInWindow(moment, list, viewport)
      : { lines: allLines(cast), windows: [] };
    const height = lines.at(-1)!.y + LINE;
    const current = lines.find(({ group, n }) => group === step.group && nthRow(cast, group, n) === step.row);
    const focus = { x: MARGIN - 5, y: (current?.y ?? 3) - 3, width: right - MARGIN + 5, height: LINE };
    const cursor =
      current && box(CURSOR_ID, focus, { classes: `group active ${chips.colour(current.group)}`, during: FOLLOWING });
    return {
      width: right + MARGIN + (cast.excerpt ? SCROLL_BAR : 0),
      height,
      header,
      sprites: [
        box('chosen', { ...cell(chosen, -10), height: height + 9 }, { classes: 'chosen' }),
        ...chips.rowHeadings('names', source(TOP)),
        ...(cursor ? [cursor] : []),
        ...lines.flatMap((line) => lineSprites(moment, line)),
      ],
      windows,
      focus,
    };
  };
}

function allLines({ groups }: Cast): Line[] {
  let y = TOP;
  return groups.flatMap((group) => {
    const length = group.output.length + Number(group.rows.full > group.output.length);
    const top = y;
    y += length * LINE + GROUP_GAP;
    return Array.from({ length }, (_, n) => ({ group, n, y: top + n * LINE }));
  });
}

function linesInWindow(moment: Moment, room: Rect, viewport: Viewport): { lines: Line[]; windows: ListWindow[] } {
  const group = moment.cast.groups[0]!;
  const current = moment.rowsOut(group) - 1;
  const window = listWindow(
    { list: 'rows', name: t('possibleRows'), length: group.rows.full, current, pitch: LINE },
    room,
    viewport,
  );
  return { lines: window.items.map((n) => ({ group, n, y: window.slot(n).y })), windows: [window] };
}

interface Cells {
  cell: (type: JoinType, y: number) => Rect;
  source: (y: number) => Rect;
}

/** Each type's name, over its rows in the whole join and, if one group stands alone, in that group. */
function totals(
  { summary, groups, scope }: Cast,
  chosen: JoinType,
  { cell, source }: Cells,
  { measure }: Viewport,
): NonNullable<Scene['header']> {
  const group = groups[0]!;
  const key = labelOf(summary, group.key);
  const ofGroup = { name: key === undefined ? t('rowsOfKeyless') : t('rowsOfKey', { key }), rows: group.rows };
  const counts = [{ name: t('rowsOfJoin'), rows: summary.rows }, ...(scope === 'single' ? [ofGroup] : [])];
  const height = 8 + (1 + counts.length) * HEADER_LINE;
  const sprites = [
    box('chosen', { ...cell(chosen, 2), height: height + 10 }, { classes: 'chosen' }),
    label('source', t('possibleRows'), source(3), { font: 'heading' }),
    ...JOIN_TYPES.map((type) =>
      label(type, t('typeName', { type }), cell(type, 3), {
        font: 'heading',
        anchor: 'middle',
        tooltip: t('typeMeaning', { type, ...sideNames(summary.tables) }),
      }),
    ),
    ...counts.flatMap(({ name, rows }, n) => {
      const y = 3 + (1 + n) * HEADER_LINE;
      return [
        label(`scope ${n}`, name, source(y), { classes: 'muted' }),
        ...JOIN_TYPES.map((type) => {
          const exact = t('number', { count: rows[type] });
          const text = measure(exact, 'text') <= cell(type, y).width - 2 ? exact : ROUGHLY.format(rows[type]);
          return label(`${type} rows ${n}`, text, cell(type, y), { anchor: 'middle', tooltip: exact });
        }),
      ];
    }),
  ];
  return { height, sprites };
}
