import { resolveComparisons, resolveKey, type KeyedTables } from '../join/columns/columns';
import type { KeyPart } from '../join/description';
import { both, type Both } from '../join/sides';
import type { TableInfo } from '../join/inputs/preview';
import { JoinError } from '../join/problem';
import type { Table } from './table';

/** Finds the key's columns. Where one is missing, the way that its table was read may be the better explanation. */
export function keyTables(
  sources: Both<Pick<Table, 'info' | 'keyProblem'>>,
  on: KeyPart[],
): Omit<KeyedTables, 'tables'> & { tables: Both<TableInfo> } {
  const tables = both((side) => sources[side].info);
  try {
    return { tables, keyColumns: resolveKey(tables, on), comparisons: resolveComparisons(tables, on) };
  } catch (error) {
    const known = sources.left.keyProblem ?? sources.right.keyProblem;
    throw known ? new JoinError(known.message, known) : error;
  }
}
