import { both } from '../../join/sides';
import { partName } from '../../tables/output/outputFile';
import type { Reducible } from '../intermediate/segment';
import type { Tally } from '../intermediate/tally';
import { reducePhase } from '../phases/reducePhase';
import { within } from '../runtime/task';
import type { Engine } from '../tasks';
import type { Joined, Part } from './joined';

/** The groups whose rows one task writes, and the name of its file. */
export type Share = [part: string, segments: Reducible[]];

export const reducerShares = (byReducer: Reducible[][]): Share[] =>
  byReducer.map((segments, reducer) => [partName('r', reducer), segments]);

/** The rows of a join whose records wait in the store. */
export function reduced(engine: Engine, shares: Share[], { sides }: Tally): Pick<Joined, 'rows' | 'parts'> {
  const records = both((side) => sides[side].records);
  return {
    rows: (request, onDone) =>
      reducePhase(engine, { ...request, segments: shares.flatMap(([, segments]) => segments), records }, onDone),
    parts: (request, onDone) =>
      shares.map(([name, segments], n): Part => {
        const onPart = within(onDone, n / shares.length, (n + 1) / shares.length);
        return [name, reducePhase(engine, { ...request, order: 'key', segments, records }, onPart)];
      }),
  };
}
