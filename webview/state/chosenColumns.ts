import { findColumn, resolveKey, twinOf, type Schema, type SourceColumn } from '../../src/join/columns/columns';
import type { ColumnChoice, Join } from '../../src/join/description';
import { opposite, SIDES, type Both } from '../../src/join/sides';

type Tables = Both<Schema>;

export const hasKey = (tables: Tables, { on }: Pick<Join, 'on'>): boolean =>
  on.every((part) => SIDES.every((side) => findColumn(tables[side].columns, part[side]) !== undefined));

export const hasColumns = (tables: Tables, { select = [] }: Pick<Join, 'select'>): boolean =>
  select.every(({ side, column }) => findColumn(tables[side].columns, column) !== undefined);

/**
 * A chosen key column stands for its twin too. So when the key changes, or stops being merged, the choice must
 * follow: a twin that is set free gets its own place, a new key is shown if the old one was, and a pair is shown once.
 */
export function followKey(before: Join, after: Join, tables: Tables): ColumnChoice[] | undefined {
  if (!after.select || !hasColumns(tables, after) || !hasKey(tables, before) || !hasKey(tables, after))
    return after.select;
  const [oldTwin, newTwin] = [twinsIn(before, tables), twinsIn(after, tables)];
  const chosen = after.select.map((choice) => ({
    ...choice,
    index: findColumn(tables[choice.side].columns, choice.column)!,
  }));
  const isChosen = (column?: SourceColumn): boolean => chosen.some((other) => isSame(other, column));
  const show = (column: SourceColumn): void => {
    if (isChosen(column) || isChosen(newTwin(column))) return;
    const next = chosen.findIndex((other) => follows(other, column));
    chosen.splice(next < 0 ? chosen.length : next, 0, {
      ...column,
      column: tables[column.side].columns[column.index]!,
    });
  };

  const hidden = chosen.flatMap((column) => oldTwin(column) ?? []);
  const [oldKey, newKey] = [resolveKey(tables, before.on), resolveKey(tables, after.on)];
  hidden.forEach(show);
  if (hidden.length > 0)
    for (const index of newKey.left.filter((each) => !oldKey.left.includes(each))) show({ side: 'left', index });

  const hasMerged = (column: SourceColumn): boolean =>
    column.side === 'right' && isChosen(newTwin(column)) && !isSame(newTwin(column), oldTwin(column));
  return chosen.filter((column) => !hasMerged(column)).map(({ index, ...choice }) => choice);
}

function twinsIn(join: Join, tables: Tables): (column: SourceColumn) => SourceColumn | undefined {
  const keyColumns = resolveKey(tables, join.on);
  return (column) => {
    const index = twinOf({ keyColumns }, column, join);
    return index === undefined ? undefined : { side: opposite(column.side), index };
  };
}

const isSame = (a?: SourceColumn, b?: SourceColumn): boolean => a?.side === b?.side && a?.index === b?.index;

/** In the usual order of columns. */
const follows = (a: SourceColumn, b: SourceColumn): boolean =>
  a.side === b.side ? a.index > b.index : a.side === 'right';
