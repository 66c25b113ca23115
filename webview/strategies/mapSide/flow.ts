import { sideNames } from '../../../src/join/sideNames';
import { both, opposite, SIDES, type Both, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { Chips } from '../../scenes/chips';
import {
  headerOf,
  HEADER_HEIGHT,
  inputHeading,
  layOutColumns,
  outputHeading,
  PADDING,
  pictureWidth,
  stationHeading,
  WHOLE_PIPELINE,
} from '../../scenes/flow/columns';
import { fileLine, node, under } from '../../scenes/flow/splits';
import { bottomOf, lanesOf, listIn, partFile, SPACING, type Lane } from '../../scenes/mappers';
import { resultScene } from '../../scenes/result';
import { HEADING, leftOf, link, rightOf, ROW } from '../../scenes/shapes';
import { fileId, mapperId, splitId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import { around, type Rect, type Scene, type Sprite, type Viewport } from '../../timeline/scene';
import type { Scenes } from '../animation';
import type { MapSideCast } from './cast';
import { inMapper, type Bench } from './mapper';
import { slideOf } from './slide';

/** Between a streamed record and the table, for the line of its look-up. */
const PROBE_GAP = 26;

interface Columns {
  files: Both<Rect>;
  mapper: Rect;
  /** Each side's half of a mapper. */
  halves: Both<Rect>;
  output: Rect;
}

/** The mappers are as wide as reducers, since they do a reducer's work. */
function columnsFor(width: number, held: Side): Columns {
  const { input, map, reduce, output } = layOutColumns(width);
  const mapper = { ...reduce, x: reduce.x - PROBE_GAP, width: reduce.width + PROBE_GAP };
  const half = Math.floor((mapper.width - PROBE_GAP) / 2);
  return {
    files: both((side) => (side === held ? input : map)),
    mapper,
    halves: both((side) => ({ ...mapper, x: mapper.x + (side === 'left' ? 0 : half + PROBE_GAP), width: half })),
    output,
  };
}

/** The held file, the other's splits, the mappers and their part files, side by side. */
export const mapSideFlow: Scenes = (staged, viewport) => {
  const cast = staged as MapSideCast;
  const { held, table, summary } = cast;
  const width = pictureWidth(viewport.width - (viewport.width < WHOLE_PIPELINE ? PROBE_GAP : 0));
  const columns = columnsFor(width, held);
  const chips = new Chips(cast, viewport.measure, columns.halves.left.width - 2 * PADDING);
  const tableLines = Math.max(1, table.length + Number(summary.sides[held].records > table.length));

  return (moment): Scene => {
    const header = headerFor(moment, columns, viewport);
    const room = { ...viewport, height: viewport.height - (header ? HEADER_HEIGHT : 0) };
    const lanes = lanesOf(moment, opposite(held), { leastLines: tableLines, headings: HEADING });
    const heldFile = listIn(columns.files[held], table.length, 1, HEADING);
    const height =
      bottomOf(heldFile.frame, ...lanes.map((lane) => lane.frame(columns.mapper))) + (summary.whole ? 4 : ROW);
    if (moment.step.beat === 'end' && (!header || height > room.height || lanes.length === 0))
      return { ...resultScene(cast, room), header };

    const mappers = (moment.reached('splits') ? lanes : []).flatMap((lane) => {
      const slide = slideOf(moment, cast, lane, tableLines);
      const bench: Bench = {
        slot: (side, n) => lane.line(columns.halves[side], n + slide[side]),
        source: (side, n) => (side === held ? heldFile : lane).line(columns.files[side], n),
      };
      const part: Lane = { ...lane, line: (column, n) => lane.line(column, n + slide.rows) };
      const title = t('mappers', { first: lane.mapper, count: 1 });
      const frame = node(
        mapperId(opposite(held), lane.mapper),
        lane.frame(columns.mapper),
        [title, ''],
        SPACING,
        chips.measure,
      );
      const { originsOf, ...inside } = inMapper(moment, cast, lane, bench, chips);
      const ends = [rightOf(heldFile.frame), leftOf(bench.slot(held, (tableLines - 1) / 2))] as const;
      const band =
        moment.step.beat === 'copy' ? [link(`copy ${lane.mapper}`, ...ends, { classes: 'band', thickness: 8 })] : [];
      return [
        { behind: [...frame, ...band], inFront: [] },
        inside,
        partFile(moment, part, columns.output, chips, originsOf),
      ];
    });
    const lane = lanes.find(({ mapper }) => mapper === moment.step.group?.share?.mapper);
    return {
      width,
      height,
      header,
      sprites: [
        ...SIDES.flatMap((side) => file(moment, cast, side, lanes, columns, chips)),
        ...mappers.flatMap(({ behind }) => behind),
        ...mappers.flatMap(({ inFront }) => inFront),
      ],
      focus: lane
        ? around(lane.frame(columns.mapper), lane.frame(columns.output))
        : around(columns.files[held], moment.reached('copy') ? columns.mapper : columns.files[opposite(held)]),
    };
  };
};

function headerFor(moment: Moment, { files, mapper, output }: Columns, viewport: Viewport): Scene['header'] {
  if (viewport.width < WHOLE_PIPELINE) return undefined;
  return headerOf([
    inputHeading(moment, around(files.left, files.right)),
    stationHeading(moment, 'map', mapper, t('mapSideWork')),
    outputHeading(moment, output),
  ]);
}

/** A file and its lines. Only the streamed one is ever cut. */
function file(moment: Moment, cast: MapSideCast, side: Side, lanes: Lane[], columns: Columns, chips: Chips): Sprite[] {
  const { summary, held, table } = cast;
  const column = columns.files[side];
  const name = sideNames(summary.tables)[side];
  const { records, mappers } = summary.sides[side];
  const all = side === held ? table : lanes.flatMap(({ travellers }) => travellers);
  const { frame, line } = listIn(column, all.length, 1, HEADING);
  const isCut = side !== held && moment.reached('splits');
  const whole = { mapper: lanes[0]?.mapper ?? 0, travellers: all, frame: () => frame, line };
  const pieces = isCut ? lanes : [whole];
  const last = pieces.at(-1)!;
  const sprites = pieces.flatMap((piece, n) => [
    ...node(
      splitId(side, piece.mapper),
      piece.frame(column),
      [name, isCut && mappers > 1 ? `${piece.mapper + 1}/${mappers}` : ''],
      SPACING,
      chips.measure,
      n === 0 ? fileId(side) : undefined,
    ),
    ...piece.travellers.map((traveller, at) => fileLine(moment, traveller, piece.line(column, at), chips)),
  ]);
  if (records > all.length)
    sprites.push(under(`more ${side}`, t('more', { count: records - all.length }), last.frame(column)));
  if (isCut && mappers > lanes.length)
    sprites.push(
      under('more mappers', t('moreMappers', { count: mappers - lanes.length }), last.frame(columns.mapper)),
    );
  return sprites;
}
