import { findColumn } from '../../join/columns/columns';
import { JoinError } from '../../join/problem';
import type { Side } from '../../join/sides';
import { message } from '../../messages';

/** The table that is asked for, by name or by position, or else the only one. */
export function chosenTable(file: string, tables: string[], asked: string | undefined, side: Side = 'left'): string {
  if (asked === undefined && tables.length === 1) return tables[0]!;
  const index = asked === undefined ? undefined : findColumn(tables, asked);
  if (index !== undefined) return tables[index]!;
  const what =
    asked === undefined
      ? message('severalTables', { file, tables })
      : message('noSuchTable', { file, table: asked, tables });
  throw new JoinError(what, { usage: true, remedy: { side, option: 'table', choices: tables } });
}
