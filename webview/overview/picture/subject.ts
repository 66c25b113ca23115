import type { JoinType } from '../../../src/join/joinTypes';
import type { Key } from '../../../src/join/keys/keys';
import { perKind, recordsIn, sumByKind, sumOf, type Lots } from '../../../src/join/run/overview';
import type { RunSummary } from '../../../src/join/run/run';
import type { Piece, Traffic } from './traffic';

/** What the picture is of. */
export interface Subject {
  summary: RunSummary;
  traffic: Traffic;
  /** None while the user is predicting, when nothing may tell what matches or what comes out. */
  type?: JoinType;
  /** What people would call some of the largest groups, such as “Ryanair” for the key 4296. */
  names: Map<Key, string>;
}

export const totalOf = (lots: Lots) => sumOf(Object.values(lots));

export const recordsOf = (lots: Lots): number => recordsIn(totalOf(lots));

/** Every record on show, once. */
export const allOf = ({ tasks, held, ruledOut }: Traffic): Lots =>
  sumByKind([...tasks, held, ruledOut].filter((lots) => lots !== undefined));

/** The same records, all filed under one kind. */
export function unsorted(traffic: Traffic): Traffic {
  const mixed = (lots: Lots): Lots => perKind((kind) => (kind === 'matched' ? totalOf(lots) : sumOf([])));
  const { tasks, tiles, held, ruledOut, report } = traffic;
  return {
    ...traffic,
    tasks: tasks.map(mixed),
    // A group that got through a filter has a partner.
    tiles: report?.filter ? [] : tiles.map((tile) => ({ ...tile, kind: 'matched' })),
    others: {},
    held: held && mixed(held),
    ruledOut: ruledOut && mixed(ruledOut),
  };
}

/** A hot key has a large share of the records, or the work of two tasks, and is far larger than the usual group. */
const HOT = { share: 0.2, tasks: 2, leastShare: 0.02, timesUsual: 4 };

export function hotTile(traffic: Traffic): Piece | undefined {
  const [largest] = traffic.tiles;
  if (!largest || largest.share) return undefined;
  const all = totalOf(allOf(traffic));
  const records = recordsIn(largest);
  const usual = (recordsIn(all) - records) / (all.groups - 1);
  const share = Math.min(HOT.share, Math.max(HOT.leastShare, HOT.tasks / traffic.tasks.length));
  return records >= share * recordsIn(all) && records >= HOT.timesUsual * usual ? largest : undefined;
}
