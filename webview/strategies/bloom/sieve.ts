import { RULES } from '../../../src/join/joinTypes';
import { sideNames } from '../../../src/join/sideNames';
import { opposite } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { Chips } from '../../scenes/chips';
import { headerOf, HEADER_HEIGHT, outputHeading, stationHeading, WHOLE_PIPELINE } from '../../scenes/flow/columns';
import type { Layers } from '../../scenes/flow/reducing';
import { node, travellersOf, under } from '../../scenes/flow/splits';
import { bottomOf, lanesOf, listIn, partFile, SPACING, type Lane } from '../../scenes/mappers';
import { clamp, classes, label, leftOf, link, MARGIN, rightOf, ROW, strike } from '../../scenes/shapes';
import { fileId, mapperId, recordId, splitId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import { around, type Rect, type Scene, type Sprite, type Viewport } from '../../timeline/scene';
import type { Scenes } from '../animation';
import { drawFilter, gridFor } from './bits';
import { filterOf } from './cast';

const CHIP_COLUMN = { least: 136, most: 270 };
const VERDICT_WIDTH = 88;
const VERDICTS = {
  passed: 'passesFilter',
  'false positive': 'falsePositive',
  'ruled out': 'ruledOut',
  set: undefined,
} as const;

type Columns = Record<'keys' | 'filter' | 'mappers' | 'output', Rect>;

function columnsFor({ width }: Viewport, filter: number, hasParts: boolean): Columns {
  const gap = width < WHOLE_PIPELINE ? 24 : 60;
  const room = width - 2 * MARGIN - 2 * gap - filter - VERDICT_WIDTH - 14;
  // A wide stage has the heading of the output even when the mappers write none.
  const chips = Math.floor(
    clamp(room / (hasParts || width >= WHOLE_PIPELINE ? 3.3 : 2), CHIP_COLUMN.least, CHIP_COLUMN.most),
  );
  let x = MARGIN;
  const next = (own: number, after: number): Rect => {
    x += own + after;
    return { x: x - own - after, y: 0, width: own, height: 0 };
  };
  return {
    keys: next(chips, gap),
    filter: next(filter, gap),
    mappers: next(chips + VERDICT_WIDTH, 14),
    output: next(Math.floor(1.3 * chips), 0),
  };
}

/** The filter, between the file whose keys set its bits and the mappers that test them. */
export const sieveScenes: Scenes = (cast, viewport) => {
  const { summary, options } = cast;
  const tested = filterOf(cast).side;
  const source = opposite(tested);
  const hasParts = RULES[options.type].unmatched[tested];
  const hasHeader = viewport.width >= WHOLE_PIPELINE;
  const room = viewport.height - (hasHeader ? HEADER_HEIGHT : 0);
  const grid = gridFor(cast, room - 5);
  const { size } = grid;
  const columns = columnsFor(viewport, size.width, hasParts);
  const chips = new Chips(cast, viewport.measure, columns.keys.width - 12);
  const keys = travellersOf(cast.groups, source);
  const keyFile = listIn(columns.keys, keys.length);
  const right = hasParts ? columns.output : columns.mappers;

  return (moment): Scene => {
    const { step } = moment;
    const group = step.group ?? step.subject;
    const lanes = lanesOf(moment, tested, { leastLines: 0, headings: 0 });
    const mappers = lanes.map((lane) => inMapper(moment, lane, columns, hasParts, chips));
    const records = [
      ...keys.map((key, n) => {
        const look = { classes: classes(step.beat === 'setBits' && key.group === group && 'current') };
        return chips.record(key.group, key.record, keyFile.line(columns.keys, n), true, look);
      }),
      ...mappers.flatMap(({ inFront }) => inFront),
    ];
    const bottom = bottomOf(keyFile.frame, ...lanes.map((lane) => lane.frame(columns.mappers)), {
      ...columns.filter,
      ...size,
    });

    // Beside long lists, the filter keeps level with the record at hand.
    const atHand =
      group && records.find(({ id }) => id === recordId(group.records[step.beat === 'setBits' ? source : tested][0]!));
    const y = atHand && bottom > room ? clamp(atHand.y - size.height / 2, 1, bottom - size.height) : 1;
    const frame = { ...columns.filter, ...size, y };
    const filter = drawFilter(moment, frame, grid, chips);
    const hashes = filter.touched.map(({ bit, rect }) => {
      const ends =
        step.beat === 'setBits'
          ? ([rightOf(atHand!), leftOf(rect)] as const)
          : ([leftOf(atHand!), rightOf(rect)] as const);
      return link(`hash ${atHand!.id} ${bit}`, ...ends, { classes: classes('pair', chips.colour(group!)) });
    });

    const more = (side: typeof source, shown: number, over?: Rect): Sprite[] => {
      const count = summary.sides[side].records - shown;
      return over && count > 0 ? [under(`more ${side}`, t('more', { count }), over)] : [];
    };
    const file = sideNames(summary.tables)[source];
    const [filterBox, ...bits] = filter.sprites;
    return {
      width: Math.max(viewport.width, right.x + right.width + MARGIN),
      height: bottom + (summary.whole ? 4 : ROW),
      header: hasHeader ? headerFor(moment, columns) : undefined,
      sprites: [
        ...node(
          splitId(source, keys[0]?.record.mapper ?? 0),
          keyFile.frame,
          [file, ''],
          SPACING,
          chips.measure,
          fileId(source),
        ),
        ...more(source, keys.length, keyFile.frame),
        ...mappers.flatMap(({ behind }) => behind),
        ...more(tested, travellersOf(cast.groups, tested).length, lanes.at(-1)?.frame(columns.mappers)),
        filterBox!,
        ...hashes,
        ...bits,
        ...records,
      ],
      focus: around(frame, { ...(moment.reached('copy') ? right : columns.keys), y: frame.y }),
    };
  };
};

function headerFor(moment: Moment, { keys, filter, mappers, output }: Columns): Scene['header'] {
  const isTesting = moment.reached('copy');
  return headerOf([
    { title: t('firstPass'), detail: t('firstPassWork'), over: keys, isNow: !isTesting },
    {
      title: t('strategyName', { strategy: 'bloom' }),
      detail: '',
      over: { ...filter, width: mappers.x - filter.x },
      isNow: false,
    },
    { ...stationHeading(moment, 'map', mappers, t('testWork')), isNow: isTesting },
    outputHeading(moment, output),
  ]);
}

/** A split of the tested file, with what the filter has said of each record. */
function inMapper(moment: Moment, lane: Lane, columns: Columns, hasParts: boolean, chips: Chips): Layers {
  const { cast, step } = moment;
  const { side } = filterOf(cast);
  const file = sideNames(cast.summary.tables)[side];
  const slot = (n: number): Rect => lane.line({ ...columns.mappers, width: columns.mappers.width - VERDICT_WIDTH }, n);
  const records = lane.travellers.flatMap(({ group, record }, n): Sprite[] => {
    const rect = slot(n);
    const id = recordId(record);
    const isDropped = moment.dropped(group, side);
    const verdict = moment.reached('testBits', group) && VERDICTS[record.way!.filter!];
    const isCurrent = !!verdict && group === (step.group ?? step.subject);
    const beside = { ...rect, x: rect.x + rect.width + 8, width: VERDICT_WIDTH - 4 };
    const look = {
      during: [0.7, 1] as [number, number],
      classes: classes(verdict === 'ruledOut' && 'muted', verdict === 'falsePositive' && 'refused'),
    };
    return [
      chips.record(group, record, rect, !!verdict, {
        classes: classes(isCurrent && 'current', isDropped && 'dropped'),
      }),
      ...(verdict ? [label(`verdict ${id}`, t(verdict), beside, look)] : []),
      ...(isDropped ? [strike(id, rect)] : []),
    ];
  });
  const hasFilter = moment.reached('copy');
  const title: [string, string] = hasFilter ? [t('mappers', { first: lane.mapper, count: 1 }), file] : [file, ''];
  const frame = node(mapperId(side, lane.mapper), lane.frame(columns.mappers), title, SPACING, chips.measure);
  if (!hasParts || !hasFilter) return { behind: frame, inFront: records };
  const part = partFile(moment, lane, columns.output, chips, (group) => ({
    [side]: slot(lane.travellers.findIndex((each) => each.group === group)),
  }));
  return { behind: [...frame, ...part.behind], inFront: [...records, ...part.inFront] };
}
