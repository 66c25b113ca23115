import type { Pairing } from '../../../../src/join/joinTypes';
import type { GroupDetail, GroupRow, SourceRecord } from '../../../../src/join/run/run';
import { both, type Both } from '../../../../src/join/sides';
import type { Excerpt } from '../../../timeline/cast';
import type { Compared } from '../../../timeline/compared';
import type { Moment } from '../../../timeline/moment';
import { MOST_LINES, type Viewport } from '../../../timeline/scene';
import { ROW } from '../../shapes';
import { AxisLayout } from './layout';

/** As much of a group as lies along the axis. */
export interface Stretch {
  /** By their places in the group, as rows name them. */
  records: Both<Map<number, SourceRecord>>;
  /** The pairs that have been made so far, and whether this step makes each. */
  pairs: [pair: Pairing, isCurrent: boolean][];
  layout: AxisLayout;
}

/** All that is on stage or, of a group that is read by the page, as many rows' records as fit. */
export function stretchOf(moment: Moment, group: GroupDetail, compared: Compared, viewport: Viewport): Stretch {
  const { excerpt, options } = moment.cast;
  const laidOut = (records: Stretch['records'], rows: number) => ({
    records,
    layout: new AxisLayout(
      both((side) => [...records[side].values()]),
      rows,
      compared,
      viewport,
    ),
  });
  if (!excerpt) {
    const records = both((side) => new Map(group.records[side].entries()));
    return { ...laidOut(records, group.output.length), pairs: pairsSoFar(moment, group) };
  }

  const [total, written] = [group.rows[options.type], moment.rowsOut(group)];
  const near = outwardFrom(excerpt, middleRow(total, written, viewport));
  const ofRows = (count: number) => laidOut(recordsOfRows(excerpt, near.slice(0, count)), total);
  let count = Math.min(1, near.length);
  while (count < near.length && ofRows(count + 1).layout.fits) count++;
  const made = near
    .slice(0, count)
    .filter(({ index, left, right }) => index < written && left !== null && right !== null);
  return { ...ofRows(count), pairs: made.map((row) => [row, row === moment.step.row]) };
}

/** The newest row or, once the list has been scrolled, the row as far down its window as that is down the list. */
function middleRow(total: number, written: number, { scrolled, height }: Viewport): number {
  if (scrolled?.rows === undefined) return Math.max(0, written - 1);
  const furthest = Math.max(1, total - Math.floor(height / ROW));
  return Math.round((total - 1) * Math.min(1, scrolled.rows / furthest));
}

/** The rows at hand around one, the nearest first. */
const outwardFrom = ({ rows }: Excerpt, middle: number): GroupRow[] =>
  [...rows.values()]
    .filter(({ index }) => Math.abs(index - middle) <= MOST_LINES / 2)
    .sort((a, b) => Math.abs(a.index - middle) - Math.abs(b.index - middle));

const recordsOfRows = ({ records }: Excerpt, rows: GroupRow[]): Stretch['records'] =>
  both((side) => {
    const places = rows.flatMap((row) => row[side] ?? []).sort((a, b) => a - b);
    return new Map(places.map((n) => [n, records[side].get(n)!]));
  });

/** A semi join's row has no right record, so its partners are looked up among the pairs. */
function pairsSoFar(moment: Moment, group: GroupDetail): Stretch['pairs'] {
  const isAnti = moment.cast.options.type === 'anti';
  if (isAnti) return moment.reached('drop', group) ? group.pairings.inner.map((pair) => [pair, false]) : [];
  return moment.emitted(group).flatMap((row) => {
    const pairs = group.pairings.inner.filter(({ left, right }) => left === row.left && right === (row.right ?? right));
    return pairs.map((pair): [Pairing, boolean] => [pair, row === moment.step.row]);
  });
}
