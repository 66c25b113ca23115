import type { KeyColumn } from '../join/keys/keying';
import { both, type Both } from '../join/sides';
import type { Records } from './exports';
import type { Kernel } from './kernel';
import { keysOf } from './keys';

export interface ComparedCells {
  /** How many of the groups it went through. */
  groups: number;
  /** For each column, the groups in which it differs. */
  differing: Uint32Array[];
}

/** 01/02/2024 is another day in each version, if they put day and month in other orders. */
const isAlwaysInDoubt = ({ left, right }: Both<KeyColumn>): boolean =>
  left.dayOrder !== undefined && right.dayOrder !== undefined && left.dayOrder !== right.dayOrder;

/**
 * Compares the left and the right record of each group. Cells whose bytes differ are made into keys, so they follow
 * any match rule. It stops early once `most` of those have turned up.
 */
export function compareCells(
  kernel: Kernel,
  sizes: Uint32Array,
  records: Both<Records>,
  columns: Both<KeyColumn>[],
  most: number,
): ComparedCells {
  const { exports } = kernel;
  const lists = columns.map(() => ({ groups: exports.newBytes(0), ...both(() => exports.newBytes(0) as Records) }));
  // As in assembly/compare.ts.
  const fields = columns.flatMap((column, n) => {
    const { groups, left, right } = lists[n]!;
    return [column.left.column, column.right.column, Number(isAlwaysInDoubt(column)), groups, left, right];
  });
  const loaded = kernel.load(Uint32Array.from(fields));
  const groups = exports.listDoubtfulCells(kernel.load(sizes), records.left, records.right, loaded, most);
  const differing = lists.map((doubtful, n) => {
    if (kernel.view(doubtful.groups).length === 0) return new Uint32Array();
    const keys = both((side) => keysOf(kernel, doubtful[side], [{ ...columns[n]![side], column: 0 }]));
    return kernel.numbers(exports.withUnequalKeys(doubtful.groups, keys.left, keys.right)).slice();
  });
  return { groups, differing };
}
