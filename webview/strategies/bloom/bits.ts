import { opposite } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import type { Chips } from '../../scenes/chips';
import { box, classes, grown, label } from '../../scenes/shapes';
import type { Cast } from '../../timeline/cast';
import type { Moment } from '../../timeline/moment';
import { around, type Rect, type Sprite } from '../../timeline/scene';
import { bitId, bitsOf, FILTER_ID, filterOf } from './cast';

const CELL = { width: 20, height: 18 };
const NUMBER_WIDTH = 24;
const PADDING = 6;
const TITLE = 22;
const PITCH = CELL.height + 1;
/** One column is the easiest to follow a hash into, but a projector's stage has room for only half of it. */
const LINES = { tall: 16, low: 8 };
const MOST_DRAWN = 64;
/** With more columns than this, the bits have no room for their numbers. */
const MOST_NUMBERED = 4;
const WIDTH = { least: 64, excerpt: 124 };

export interface Grid {
  /** Every bit is drawn only if there are few, and the keys that set them are all on stage. */
  isWhole: boolean;
  lines: number;
  columns: number;
  size: Pick<Rect, 'width' | 'height'>;
}

export function gridFor(cast: Cast, room: number): Grid {
  const { bits } = filterOf(cast);
  const heightOf = (lines: number): number => TITLE + lines * PITCH + PADDING;
  const isWhole = cast.summary.whole && bits <= MOST_DRAWN;
  const lines = isWhole && bits > LINES.low && heightOf(LINES.tall) <= room ? LINES.tall : LINES.low;
  const columns = isWhole ? Math.ceil(bits / lines) : 1;
  const cells = columns * (CELL.width + (columns <= MOST_NUMBERED ? NUMBER_WIDTH : 1)) + 2 * PADDING;
  const width = isWhole ? Math.max(cells, WIDTH.least) : WIDTH.excerpt;
  return { isWhole, lines, columns, size: { width, height: heightOf(lines) } };
}

export interface DrawnFilter {
  sprites: Sprite[];
  /** The cells of the key at hand. */
  touched: { bit: number; rect: Rect }[];
}

/** The filter as it stands at this step. Of a large one, only the bits of the key at hand. */
export function drawFilter(moment: Moment, frame: Rect, { isWhole, lines, columns }: Grid, chips: Chips): DrawnFilter {
  const { cast, step } = moment;
  const { bits, bitsSet } = filterOf(cast);
  const group = step.group ?? step.subject;
  const own = group ? bitsOf(cast, group) : [];
  const ones = isWhole ? onesAt(moment) : new Set(own.filter(({ isSet }) => isSet).map(({ bit }) => bit));
  const drawn = isWhole ? Array.from({ length: bits }, (_, bit) => bit) : own.map(({ bit }) => bit);
  const pitch = (frame.width - 2 * PADDING) / columns;
  const lineAt = (n: number): Rect => ({
    x: frame.x + PADDING + Math.floor(n / lines) * pitch,
    y: frame.y + TITLE + (n % lines) * PITCH,
    width: pitch,
    height: CELL.height,
  });
  const cellAt = (n: number): Rect => ({ ...lineAt(n), x: lineAt(n).x + pitch - CELL.width, ...CELL });

  const cells = drawn.flatMap((bit, n) => {
    const isOwn = own.some((each) => each.bit === bit);
    const look = classes('bit', ones.has(bit) && 'set', isOwn && `current ${chips.colour(group!)}`);
    const tooltip = t('nthBit', { bit });
    const number = { ...lineAt(n), width: pitch - CELL.width - 3 };
    return [
      box(bitId(bit), cellAt(n), { classes: look, tooltip }),
      label(`${bitId(bit)} value`, ones.has(bit) ? '1' : '0', cellAt(n), {
        font: 'key',
        anchor: 'middle',
        classes: look,
        tooltip,
      }),
      ...(columns <= MOST_NUMBERED
        ? [
            label(`${bitId(bit)} number`, String(bit), number, {
              anchor: 'end',
              classes: classes(!isOwn && 'muted'),
            }),
          ]
        : []),
    ];
  });
  const words = (id: string, text: string, rect: Rect): Sprite =>
    label(
      `${FILTER_ID} ${id}`,
      text,
      { ...rect, x: frame.x + 2, width: frame.width - 4 },
      { anchor: 'middle', classes: 'muted' },
    );
  // With no key at hand, a large filter is a gauge of how full it is.
  const count = moment.reached('setBits') ? bitsSet : 0;
  const empty = grown(around(lineAt(0), lineAt(lines - 2)), -PADDING, 0);
  const level = (empty.height * count) / bits;
  const gauge = [
    box(`${FILTER_ID} gauge`, empty, { classes: 'bit' }),
    box(`${FILTER_ID} level`, { ...empty, y: empty.y + empty.height - level, height: level }, { classes: 'bit set' }),
    words('ones', t('bitsAreSet', { count }), lineAt(lines - 1)),
  ];
  return {
    sprites: [
      box(FILTER_ID, frame, { classes: classes('node', step.about[0] === FILTER_ID && 'run') }),
      words('size', t('bitCount', { count: bits }), { ...frame, height: TITLE }),
      ...(cells.length > 0 ? cells : gauge),
    ],
    touched: own.map(({ bit }) => ({ bit, rect: lineAt(drawn.indexOf(bit)) })),
  };
}

function onesAt(moment: Moment): Set<number> {
  const { cast } = moment;
  const { side, pattern = '' } = filterOf(cast);
  if (moment.reached('setBits')) return new Set([...pattern].flatMap((value, bit) => (value === '1' ? bit : [])));
  const entered = cast.groups.filter((group) => group[opposite(side)] > 0 && moment.reached('setBits', group));
  return new Set(entered.flatMap((group) => bitsOf(cast, group).map(({ bit }) => bit)));
}
