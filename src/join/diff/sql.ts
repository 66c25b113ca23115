import { resultColumns, type KeyedTables } from '../columns/columns';
import { opposite, type Side } from '../sides';
import type { RowChange } from './changes';

/** How the query around it spells things. */
interface Spelling {
  identifier: (name: string) => string;
  /** With its alias. */
  table: (side: Side) => string;
  column: (side: Side, index: number) => string;
}

/** A query for each kind of row: the two ends of a full join, and its middle twice. */
export function diffSelectLines(keyed: KeyedTables, { identifier, table, column }: Spelling): string[] {
  const { keyColumns, shared = [] } = keyed;
  const [indicator] = resultColumns(keyed, { type: 'full' });
  const sameKey = keyColumns.left
    .map((index, part) => `${column('left', index)} = ${column('right', keyColumns.right[part]!)}`)
    .join(' AND ');
  const differences = shared
    .filter(({ role }) => role === 'compared')
    .map(({ left, right }) => `${column('left', left)} IS DISTINCT FROM ${column('right', right)}`);

  const select = (change: RowChange, side: Side): string[] => [
    `SELECT '${change}' AS ${identifier(indicator!.name)},`,
    `  ${shared.map((each) => column(side, each[side])).join(', ')}`,
  ];
  const alone = (change: RowChange, side: Side): string[] => [
    ...select(change, side),
    `FROM ${table(side)}`,
    `WHERE NOT EXISTS (SELECT 1 FROM ${table(opposite(side))} WHERE ${sameKey})`,
  ];
  const changed = (change: RowChange, side: Side): string[] => [
    ...select(change, side),
    `FROM ${table('left')} JOIN ${table('right')} ON ${sameKey}`,
    ...differences.map((difference, n) => `${n === 0 ? 'WHERE' : '  OR'} ${difference}`),
  ];
  const queries = [
    alone('removed', 'left'),
    alone('added', 'right'),
    ...(differences.length > 0 ? [changed('before', 'left'), changed('after', 'right')] : []),
  ];
  return queries.flatMap((lines, n) => (n === 0 ? lines : ['UNION ALL', ...lines]));
}
