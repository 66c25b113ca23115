// What a diff finds. It is a full join of two versions of a table: the old one on the left, and the new on the right.
import { isMatched, type GroupSize, type Pairing, type RowKind } from '../joinTypes';

/** What `_change` says of a row. It is data, and so the same in every language. */
export type RowChange = 'removed' | 'added' | 'before' | 'after';

export function changeOfRow(size: GroupSize, { left }: Pairing): RowChange {
  if (isMatched(size)) return left === null ? 'after' : 'before';
  return left === null ? 'added' : 'removed';
}

/** Rows of the two versions, where a changed or an unchanged one counts once. */
export interface Changes {
  added: number;
  removed: number;
  changed: number;
  unchanged: number;
  /** For each shared column, the rows in which it changed. */
  perColumn: number[];
}

export const FATES = ['added', 'removed', 'changed', 'unchanged'] as const;
export type Fate = (typeof FATES)[number];

/** The kind of row that each is written as. */
export const ROWS_OF: Partial<Record<Fate, RowKind>> = { added: 'rightOnly', removed: 'leftOnly', changed: 'matched' };

/** A group with no key may hold both removed and added rows, and so has no one fate. */
export function fateOf({ left, keyless, changedIn }: GroupSize): Fate | undefined {
  if (changedIn) return changedIn.length > 0 ? 'changed' : 'unchanged';
  return keyless ? undefined : left > 0 ? 'removed' : 'added';
}
