import type { GroupRow } from '../../../src/join/run/run';
import { opposite, SIDES, type Both, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import type { Chips } from '../../scenes/chips';
import type { Layers } from '../../scenes/flow/reducing';
import type { Lane } from '../../scenes/mappers';
import {
  above,
  box,
  classes,
  grown,
  label,
  labelPair,
  leftOf,
  link,
  rightOf,
  staggered,
  strike,
} from '../../scenes/shapes';
import { shownHeading, type StagedGroup, type StagedRecord } from '../../timeline/cast';
import { recordId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import { around, type Rect, type Sprite } from '../../timeline/scene';
import { copyIn, tableId, type MapSideCast } from './cast';

/** Where a mapper's nth record of each side stands, and the line of its file that it comes from. */
export interface Bench {
  slot(side: Side, n: number): Rect;
  source(side: Side, n: number): Rect;
}

interface Mapper extends Layers {
  originsOf: (group: StagedGroup, row: GroupRow) => Partial<Both<Rect>>;
}

/** One mapper's copy of the held file, and the records that it has looked up there. */
export function inMapper(moment: Moment, cast: MapSideCast, lane: Lane, bench: Bench, chips: Chips): Mapper {
  const { held, table } = cast;
  const streamed = opposite(held);
  const slotOf = ({ side, row }: StagedRecord): Rect =>
    bench.slot(
      side,
      (side === held ? table : lane.travellers).findIndex(({ record }) => record.row === row),
    );
  const originsOf: Mapper['originsOf'] = (group, row) =>
    Object.fromEntries(
      SIDES.flatMap((side) => (row[side] === null ? [] : [[side, slotOf(group.records[side][row[side]]!)]])),
    );
  if (!moment.reached('copy')) return { behind: [], inFront: [], originsOf };

  const { group: now, row } = moment.step;
  const isHere = now !== undefined && lane.groups.includes(now);
  const found = isHere ? now.records[held].filter((_, n) => (row?.[held] ?? n) === n) : [];
  const copies = table.map(({ group, record }, n) =>
    chips.record(group, copyIn(lane.mapper, record), bench.slot(held, n), moment.reached('hold'), {
      from: { ...bench.source(held, n), opacity: 0.4 },
      during: staggered(n, table.length, 0.8),
      classes: classes(
        found.some((partner) => partner.row === record.row) && 'current',
        group.keyless && moment.reached('hold') && 'ghost',
      ),
    }),
  );
  const read = lane.travellers.flatMap(({ group, record }, n) => {
    if (!moment.reached('probe', group)) return [];
    const rect = bench.slot(streamed, n);
    const isDropped = moment.dropped(group, streamed);
    const chip = chips.record(group, record, rect, true, {
      from: { ...bench.source(streamed, n), reveal: 0, pill: 0 },
      during: [0, 0.6],
      // A mapper keeps nothing of a record that it has dealt with.
      classes: classes(group === now ? 'current' : 'ghost', isDropped && 'dropped'),
    });
    return isDropped ? [chip, strike(recordId(record), rect)] : [chip];
  });
  const lookUps = found.map((partner) => {
    const ends = { [held]: slotOf(partner), [streamed]: slotOf(now!.records[streamed][0]!) };
    const look = { during: [0.6, 1] as [number, number], classes: classes('pair current', chips.colour(now!)) };
    return link(`probe ${now!.index} ${partner.row}`, rightOf(ends.left!), leftOf(ends.right!), look);
  });
  return {
    behind: [...memory(moment, cast, lane, bench, chips), ...lookUps],
    inFront: [...copies, ...read],
    originsOf,
  };
}

/** The box around the copy, and the words over both halves of the mapper. */
function memory(moment: Moment, cast: MapSideCast, { mapper }: Lane, bench: Bench, chips: Chips): Sprite[] {
  const { held, table, summary } = cast;
  const { records } = summary.sides[held];
  const hidden = records - table.length;
  const isLoaded = moment.reached('hold');
  const last = bench.slot(held, Math.max(0, table.length - Number(hidden === 0)));
  const words = (side: Side, [name, ...state]: [string, ...string[]]): Sprite[] =>
    labelPair(`${tableId(mapper)} ${side}`, [name, ...state], above(bench.slot(side, 0)), chips.measure);
  return [
    box(tableId(mapper), grown(around(above(bench.slot(held, 0)), last), 3, 2), {
      classes: isLoaded ? 'run' : 'awaited',
    }),
    ...(isLoaded
      ? [
          ...words(held, [shownHeading(cast, held), t('countInMemory', { count: records }), t('inMemory')]),
          ...words(opposite(held), [shownHeading(cast, opposite(held)), t('streamed')]),
        ]
      : words(held, [summary.tables[held].name, t('aCopy')])),
    ...(hidden > 0 ? [label(`${tableId(mapper)} more`, t('more', { count: hidden }), last, { classes: 'muted' })] : []),
  ];
}
