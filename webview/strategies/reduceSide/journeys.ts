import type { SourceRecord } from '../../../src/join/run/run';
import { t } from '../../../src/messages';
import type { Chips } from '../../scenes/chips';
import { PADDING } from '../../scenes/flow/columns';
import type { FlowLayout } from '../../scenes/flow/layout';
import { buffered } from '../../scenes/flow/reducers';
import type { Layers } from '../../scenes/flow/reducing';
import type { Traveller } from '../../scenes/flow/splits';
import { box, classes, grown, label, leftOf, link, rightOf, staggered, strike } from '../../scenes/shapes';
import { arrivalOrder } from '../../timeline/arrival';
import { recordId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import { around, type Rect, type Sprite } from '../../timeline/scene';
import { sortedRuns, type SortedRun } from './runs';

type Turn = [start: number, end: number];

/** The room in a mapper for the number of each record's reducer. */
const badgeWidthFor = (reducers: number): number => (reducers > 1 ? 16 + 8 * String(reducers - 1).length : 0);

/** Every record where it is now, the run that it travels in, and the trail that it has left. */
export function journeys(moment: Moment, layout: FlowLayout, chips: Chips): Layers[] {
  if (!moment.reached('read')) return [];
  const { cast, step } = moment;
  const runs = sortedRuns(layout);
  const arrivals = new Map(cast.groups.map((group) => [group, arrivalOrder(cast, group)]));
  const merged = layout.reducers.map(({ groups }) => groups.flatMap((group) => arrivals.get(group)!));
  const badgeWidth = badgeWidthFor(cast.summary.reducers);

  /** Where a record stands in its reducer. */
  const inReducer = ({ group, record }: Traveller, fetched: Rect): Rect => {
    const own = layout.groups.get(group)!;
    if (moment.reached('split', group)) return buffered(own, group, record.side, placeOf(record, group.records));
    if (moment.reached('group')) return own.slot('left', arrivals.get(group)!.indexOf(record));
    return moment.reached('merge')
      ? layout.reducers[group.reducer]!.slot(merged[group.reducer]!.indexOf(record))
      : fetched;
  };

  const journey = (run: SortedRun, n: number, fetchTurn: Turn): Layers => {
    const traveller = run.travellers[n]!;
    const { group, record } = traveller;
    const { split } = run;
    const id = recordId(record);
    // A copy is made in the mapper, from the record that was read.
    const line = split.travellers.findIndex((each) => each.record.row === record.row);
    const inFile = split.slot('input', line);
    const unsorted = split.slot('map', split.travellers.indexOf(traveller));
    if (record.copy && !moment.reached('replicate')) return { behind: [], inFront: [] };
    const slot = moment.reached('sort') ? run.spilled(n) : unsorted;
    const inMapper = { ...slot, width: slot.width - badgeWidth };
    // The mappers all read at once, a record at a time.
    const during =
      step.beat === 'read' ? staggered(line, split.travellers.length) : step.beat === 'fetch' ? fetchTurn : undefined;
    const current = moment.uses(group, record.side, placeOf(record, group.records)) && 'current';
    const colour = moment.reached('tag') && chips.colour(group);
    const trail = { path: [id], during, classes: classes('trail', colour, step.group === group && 'active', current) };

    const behind = [link(`read ${id}`, rightOf(inFile), leftOf(inMapper), trail)];
    if (badgeWidth > 0 && moment.reached('partition')) {
      const rect = { ...slot, x: inMapper.x + inMapper.width, width: badgeWidth };
      const look = {
        anchor: 'end' as const,
        path: [id],
        tooltip: t('reducer', run),
        classes: classes(moment.reached('fetch') && 'muted'),
      };
      behind.push(label(`bound ${id}`, `→${run.reducer}`, rect, look));
    }
    if (!moment.reached('fetch')) {
      const from = record.copy ? { y: split.slot('map', line).y } : { ...inFile, opacity: 0.4 };
      const swing = step.beat === 'sort' && slot.y < unsorted.y ? 0.4 * slot.width : 0;
      return {
        behind,
        inFront: [chips.record(group, record, inMapper, moment.reached('tag'), { during, from, swing })],
      };
    }

    const at = inReducer(traveller, run.fetched(n));
    const { frame } = layout.groups.get(group)!;
    const end = moment.reached('group') ? { x: frame.x, y: frame.y + 12 } : leftOf(at);
    behind.push(
      link(`send ${id}`, { x: slot.x + slot.width + PADDING, y: leftOf(slot).y }, end, trail),
      chips.record(group, record, inMapper, true, { id: `sent ${id}`, during, from: {}, classes: 'ghost' }),
    );
    const dropped = moment.dropped(group, record.side, placeOf(record, group.records));
    const chip = chips.record(group, record, at, true, {
      // The reducer takes its values one at a time.
      during:
        step.beat === 'split' ? staggered(arrivals.get(group)!.indexOf(record), arrivals.get(group)!.length) : during,
      // A record that moves up steps out to the right, so that it does not pass through the others.
      swing: step.beat === 'merge' && at.y < run.fetched(n).y ? at.width : 0,
      classes: classes(current, dropped && 'dropped'),
    });
    return { behind, inFront: dropped ? [chip, strike(id, at)] : [chip] };
  };

  return runs.flatMap((run, nth) => {
    const turn = staggered(nth, runs.length);
    return [
      { behind: runFrames(moment, run, turn), inFront: [] },
      ...run.travellers.map((_, n) => journey(run, n, turn)),
    ];
  });
}

const placeOf = (record: SourceRecord, records: Traveller['group']['records']): number =>
  records[record.side].indexOf(record);

/** A run stays on its mapper's disk, and a copy of it is in the reducer until that merges them. */
function runFrames(moment: Moment, run: SortedRun, during: Turn): Sprite[] {
  if (!moment.reached('spill')) return [];
  const { mapper } = run.split;
  const id = `run ${mapper} ${run.reducer}`;
  const bounds = (at: (n: number) => Rect): Rect => grown(around(at(0), at(run.travellers.length - 1)), 3, 2);
  const spilled = bounds((n) => run.spilled(n));
  const onDisk = box(id, spilled, { classes: classes('run', moment.reached('fetch') && 'sent') });
  if (moment.step.beat !== 'fetch') return [onDisk];
  const first = run.fetched(0);
  return [
    onDisk,
    box(
      `fetched ${id}`,
      bounds((n) => run.fetched(n)),
      { classes: 'run', during, from: spilled },
    ),
    label(
      `origin ${id}`,
      t('fromMapper', { mapper }),
      { ...first, x: first.x + first.width + 10 },
      { classes: 'muted', during: [during[1] - 0.1, during[1]] },
    ),
  ];
}
