// What a strategy's trace says of the way that a key's records took.
import type { Group } from '../../src/join/run/run';
import { both, type Both, type Side } from '../../src/join/sides';
import type { GroupTrace, HotKey } from '../../src/join/strategies/strategyReport';
import type { Cast, StagedGroup } from './cast';

export const traceOf = ({ report }: Cast, { key }: Group): GroupTrace | undefined =>
  report?.trace.find((trace) => trace.key === key);

/** How a key was shared out, if more than one reducer got some of it. */
export const saltingOf = ({ report }: Cast, { key }: Group): HotKey | undefined =>
  report?.hotKeys?.find((hot) => hot.key === key && hot.salts > 1);

/** The side whose records with this key a Bloom filter kept out of the shuffle, if it did. */
export function ruledOutSide(cast: Cast, group: Group): Side | undefined {
  const side = cast.report?.filter?.side;
  return side && traceOf(cast, group)?.records[side][0]?.filter === 'ruled out' ? side : undefined;
}

/** Whether all of a key's records go to the one reducer that its hash picks. */
export const goesByHash = (cast: Cast, group: Group): boolean =>
  !cast.report?.held && !saltingOf(cast, group) && !ruledOutSide(cast, group);

export const isReduced = ({ share }: StagedGroup): boolean => share?.mapper === undefined;

/** Which sides of a group are in memory while its rows are made. */
export function heldSides(cast: Cast, group: Group): Both<boolean> {
  const held = cast.secondarySort ? 'right' : cast.report?.held?.side;
  if (held) return both((side) => side === held);
  const ruledOut = ruledOutSide(cast, group);
  return both((side) => !ruledOut || (side !== ruledOut && group[side] > 0));
}
