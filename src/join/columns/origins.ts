// What is known of a step's result before it runs: its columns, and the inputs that they come from.
import {
  allColumns,
  resultColumns,
  resultHasHeader,
  twinOf,
  type KeyedStep,
  type KeyedTables,
  type ResultColumn,
  type Schema,
} from './columns';
import { TEXT, UNTYPED, type ColumnType } from './columnTypes';
import { both, opposite, type Both } from '../sides';

/** A column of one of a chain's inputs. Both count from 0. */
export interface Origin {
  input: number;
  index: number;
}

/** The table that a step hands to the next. It holds none of the inputs' cells. */
export function resultSchema(keyed: KeyedTables, step: Omit<KeyedStep, keyof KeyedTables>): Schema {
  const { type, keepKeys, match, nulls, pairs } = step;
  const columns = resultColumns(keyed, { type, keepKeys });
  const tables = both((side) => {
    const { name, alias, columns, hasHeader, types, joined } = keyed.tables[side];
    return { name, alias, columns, hasHeader, types, joined };
  });
  return {
    name: nameOfResult(inputsBehind(tables).map(({ alias, name }) => alias ?? name)),
    columns: columns.map(({ name }) => name),
    types: columns.map((column) => resultType(keyed, column)),
    hasHeader: resultHasHeader(keyed, {}),
    joined: {
      tables,
      keyColumns: keyed.keyColumns,
      comparisons: keyed.comparisons,
      type,
      keepKeys,
      match,
      nulls,
      pairs,
    },
  };
}

/** It must fit where a file's name does. */
const nameOfResult = (inputs: string[]): string =>
  (inputs.length > 2 ? [inputs[0], '…', inputs.at(-1)] : inputs).join(' ⋈ ');

/** A key that either side may fill has a type only if they agree on one. */
export function resultType({ tables }: KeyedTables, { side, index, twin, indicator }: ResultColumn): ColumnType {
  if (indicator) return TEXT;
  const own = tables[side].types?.[index] ?? UNTYPED;
  const agree = twin === undefined || JSON.stringify(own) === JSON.stringify(tables[opposite(side)].types?.[twin]);
  return agree ? own : UNTYPED;
}

export const inputsBehind = ({ left, right }: Both<Schema>): Schema[] => [
  ...(left.joined ? inputsBehind(left.joined.tables) : [left]),
  right,
];

/** For each column, what it holds. Keys that were merged into one column are all its origins, the earliest first. */
export function originsOf(tables: Both<Schema>): Both<Origin[][]> {
  const own = ({ columns }: Schema, input: number) => columns.map((_, index) => [{ input, index }]);
  const { joined } = tables.left;
  return {
    left: joined ? originsOfResult(joined) : own(tables.left, 0),
    right: own(tables.right, inputsBehind(tables).length - 1),
  };
}

function originsOfResult(joined: KeyedStep): Origin[][] {
  const origins = originsOf(joined.tables);
  for (const column of allColumns('right', joined.tables.right)) {
    const twin = twinOf(joined, column, joined);
    if (twin !== undefined) origins.left[twin]!.push(...origins.right[column.index]!);
  }
  return resultColumns(joined, joined).map(({ side, index }) => origins[side][index]!);
}
