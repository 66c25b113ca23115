import type { Account } from '../engine/results/joined';
import type { Shuffled } from '../engine/results/shuffled';
import type { Both, Side } from '../join/sides';
import { keyLabel } from '../join/keys/keys';
import type { Example } from '../join/problem';

/** A run whose groups have been counted, but not yet explained. */
export type Counted = Pick<Shuffled, 'tables' | 'keyColumns' | 'comparisons' | 'groups' | 'tally'>;

/** The same under a strategy that does not group every record, and so can show only the groups that its tally names. */
export type Tallied = Pick<Account, keyof Counted>;

export const labelOf = ({ groups, keyColumns }: Tallied, group: number): string =>
  keyLabel(groups.key(group), keyColumns.left.length);

/** A group as a message names it. */
export function sizedKey(run: Tallied, group: number): Both<number> & { key: string } {
  const { left, right } = run.groups.size(group);
  return { key: labelOf(run, group), left, right };
}

/** A group's key, with the place of its nth record on one side. */
export function exampleOf({ groups }: Tallied, group: number, side: Side, n = 0): Example {
  const { line, part } = groups.origin(group, side, n);
  return { key: groups.key(group), place: line === undefined ? undefined : { side, line, part } };
}
