// For the formats that name their own columns, so that there is no header to find.
import { isPosition, positionalName } from '../../join/columns/columns';
import type { ColumnRef } from '../../join/description';
import { LIMITS } from '../../join/limits';
import type { Draft, Table } from '../table';

/** The draft of a table whose columns the other input cannot change. */
export const settledDraft = (table: Table): Draft => ({
  rows: [table.info.columns, ...table.sample.map((row) => row.map((cell) => cell ?? ''))],
  finish: () => table,
});

/** Where only records name the columns, a table with none has just those that the key asks for, and at least one. */
export function keyNames(keyRefs: ColumnRef[]): string[] {
  const isPlace = (ref: ColumnRef): boolean => isPosition(ref) && Number(ref) <= LIMITS.columns;
  const names = [...new Set(keyRefs.filter((ref) => !isPlace(ref)))];
  const width = Math.max(1, ...keyRefs.filter(isPlace).map(Number));
  while (names.length < width) names.push(positionalName(names.length));
  return names;
}
