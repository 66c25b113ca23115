import { kindOf, type GroupKind } from '../../../join/joinTypes';
import type { Tally } from '../../intermediate/tally';
import type { Shuffled } from '../shuffled';

const WHOLE_RECORDS = 60;
const WHOLE_ROWS = 120;
const MOST_SAMPLED = 50_000;
/** A group of about this many records shows what its kind is like, and still fits on screen. */
const TELLING_SIZE: Record<GroupKind, number> = { matched: 3, manyToMany: 4, leftOnly: 1, rightOnly: 1, keyless: 0 };

/** Chooses the groups to animate: all of a small join, else one of each kind and the largest. */
export function chooseShowcase({ groups, tally }: Shuffled): { groups: number[]; whole: boolean } {
  if (tally.sides.left.records + tally.sides.right.records <= WHOLE_RECORDS && tally.rows.full <= WHOLE_ROWS) {
    return { groups: Array.from({ length: groups.count }, (_, group) => group), whole: true };
  }
  type Role = GroupKind | 'largest' | 'changed';
  const best = new Map<Role, { group: number; misfit: number }>();
  const offer = (role: Role, group: number, misfit: number): void => {
    if (misfit < (best.get(role)?.misfit ?? Infinity)) best.set(role, { group, misfit });
  };
  const roles = Object.keys(TELLING_SIZE);
  for (const group of candidates(groups.count, tally)) {
    const size = groups.size(group);
    const kind = kindOf(size);
    const records = size.left + size.right;
    // Each kind prefers another reducer, so that the picture has work in more than one.
    const elsewhere = groups.reducer(group) === roles.indexOf(kind) % groups.reducers ? 0 : 0.5;
    offer(kind, group, Math.abs(records - TELLING_SIZE[kind]) + elsewhere);
    if (!size.keyless) offer('largest', group, -records);
  }
  if (tally.firstChanged !== undefined) offer('changed', tally.firstChanged, 0);
  return { groups: [...new Set([...best.values()].map(({ group }) => group))].sort((a, b) => a - b), whole: false };
}

/** An even sample, the largest of each kind, and the last, which is where the records with no key are. */
function candidates(count: number, { matched, manyToMany, unmatched, repeated }: Tally): number[] {
  const step = Math.ceil(count / MOST_SAMPLED);
  const sample = Array.from({ length: Math.ceil(count / step) }, (_, n) => n * step);
  const leaders = [matched, manyToMany, ...Object.values(unmatched), ...Object.values(repeated)];
  return [...sample, ...leaders.flatMap(({ groups }) => groups), count - 1];
}
