import type { Group, GroupDetail, SourceRecord } from '../../src/join/run/run';
import { opposite, type Side } from '../../src/join/sides';
import { lengthOf, recordAt, type Cast } from './cast';

/**
 * The order in which a group's values reach its reducer, as far as they are at hand.
 * Hadoop promises none. This one keeps each side's own order, so a merge of the mappers' runs could give it,
 * and the buffers then yield the rows in the order that the engine wrote them.
 */
export function arrivalOrder(cast: Cast, group: GroupDetail): SourceRecord[] {
  const given = cast.arrivals?.get(group);
  if (given) return given;
  const order: SourceRecord[] = [];
  const taken = { left: 0, right: 0 };
  const hasMore = (side: Side): boolean => taken[side] < lengthOf(cast, group, side);
  while (hasMore('left') || hasMore('right')) {
    const turn = cast.secondarySort ? 'right' : mixedTurn(group, order.length);
    const side = hasMore(turn) ? turn : opposite(turn);
    const record = recordAt(cast, group, side, taken[side]++);
    if (!record) break;
    order.push(record);
  }
  return order;
}

/** The first three alternate, so that even a small group shows why the tag is needed. The key seeds the rest. */
function mixedTurn({ left, right, hash, index }: Group, n: number): Side {
  const first = left > right || (left === right && index % 2 === 1) ? 'left' : 'right';
  if (n < 3) return n === 1 ? opposite(first) : first;
  const seed = Math.imul(hash + n, 0x9e3779b9);
  return Math.imul(seed ^ (seed >>> 15), 0x85ebca6b) < 0 ? 'left' : 'right';
}
