import type { ColumnType } from '../../../join/columns/columnTypes';
import type { Cell } from '../../../join/keys/keys';
import type { ResultTable } from '../../table';
import { NOT_FINITE } from '../../typing/values';

/** JSON has no NaN and no infinities, and neither dates nor bytes, so those are strings. */
function valueWriter({ kind }: ColumnType): (text: string) => string {
  if (kind === 'float') return (text) => (NOT_FINITE.test(text) ? `"${text}"` : text);
  const isLiteral = kind === 'integer' || kind === 'decimal' || kind === 'boolean' || kind === 'json';
  return isLiteral ? (text) => text : (text) => JSON.stringify(text);
}

function objectWriter({ names, types }: ResultTable): (row: Cell[]) => string {
  const labels = names.map((name) => `${JSON.stringify(name)}:`);
  const values = types.map(valueWriter);
  const field = (cell: Cell, column: number): string =>
    labels[column]! + (cell === null ? 'null' : values[column]!(cell));
  return (row) => `{${row.map(field).join(',')}}`;
}

export async function* writeJsonLines(table: ResultTable): AsyncGenerator<string> {
  const object = objectWriter(table);
  for await (const rows of table.batches()) yield rows.map((row) => `${object(row)}\n`).join('');
}

export async function* writeJson(table: ResultTable): AsyncGenerator<string> {
  const object = objectWriter(table);
  let written = 0;
  yield '[';
  for await (const rows of table.batches()) yield rows.map((row) => `${written++ ? ',' : ''}\n${object(row)}`).join('');
  yield '\n]\n';
}
