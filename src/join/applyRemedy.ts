import { findColumn, type Schema } from './columns/columns';
import type { ColumnRef, Join } from './description';
import { needsValue, type Remedy } from './remedy';
import type { Both, Side } from './sides';

/**
 * The join with the remedy applied, or the same join if the remedy needs a value.
 * Given the tables as they were read, it can keep a key that is named in a header which the remedy takes away.
 */
export function applyRemedy(join: Join, remedy: Remedy, tables?: Both<Schema>): Join {
  if (needsValue(remedy)) return join;
  const change = remedy as Remedy;
  if (change.option === 'on' && change.match) return { ...join, on: change.value, match: change.match };
  const { side, option, value } = change;
  if (!side) return { ...join, [option]: value };
  const kept = option === 'header' ? byPosition(join, side, tables?.[side].columns) : join;
  return { ...kept, [side]: { ...join[side], [option]: value } };
}

/** Gaining or losing a header renames every column, so the join must refer to them by position. */
function byPosition(join: Join, side: Side, columns: string[] = []): Join {
  const position = (ref: ColumnRef): ColumnRef => {
    const index = findColumn(columns, ref);
    return index === undefined ? ref.replace(/^col(?=\d+$)/, '') : String(index + 1);
  };
  return {
    ...join,
    on: join.on.map((part) => ({ ...part, [side]: position(part[side]) })),
    select: join.select?.map((choice) =>
      choice.side === side ? { ...choice, column: position(choice.column) } : choice,
    ),
  };
}
