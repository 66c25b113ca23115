import type { JoinType } from '../../../src/join/joinTypes';
import type { Key } from '../../../src/join/keys';
import { perKind, recordsIn, sumOf, type Lots, type Overview, type Tile } from '../../../src/join/overview';
import type { RunSummary } from '../../../src/join/run';

/** What the picture is of. */
export interface Subject {
  summary: RunSummary;
  overview: Overview;
  /** None while the user is predicting, when nothing may tell what matches or what comes out. */
  type?: JoinType;
  /** What people would call some of the largest groups, such as “Ryanair” for the key 4296. */
  names: Map<Key, string>;
}

export const totalOf = (lots: Lots) => sumOf(Object.values(lots));

export const recordsOf = (tasks: Lots[]): number => recordsIn(sumOf(tasks.map(totalOf)));

/** The same records, all filed under one kind. */
export function unsorted(overview: Overview): Overview {
  return {
    ...overview,
    tasks: overview.tasks.map((lots) => perKind((kind) => (kind === 'matched' ? totalOf(lots) : sumOf([])))),
    tiles: overview.tiles.map((tile) => ({ ...tile, kind: 'matched' })),
    others: {},
  };
}

/** A hot key has at least this share of the records, and this many times those of the other groups, on average. */
const HOT = { share: 0.2, times: 5 };

export function hotTile({ tasks, tiles: [largest] }: Overview): Tile | undefined {
  if (!largest) return undefined;
  const all = sumOf(tasks.map(totalOf));
  const records = recordsIn(largest);
  const usual = (recordsIn(all) - records) / (all.groups - 1);
  return records >= HOT.share * recordsIn(all) && records >= HOT.times * usual ? largest : undefined;
}
