import { inputName } from '../../../join/inputs/address';
import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { chosenTable } from '../../storage/chosenTable';
import type { Draft, ForeignKeys, Source } from '../../table';
import { databaseDraft, SAMPLED, sampleOf, type Batcher, type Sampled } from '../databaseTable';
import type { Connection } from './connection';
import { typeOf } from './declaredTypes';

/** How many rows show what a column holds, where its declaration does not. */
const ROWS_FOR_TYPE = 1000;

interface Listed {
  name: string;
  /** It is a plain table, whose rows are kept in the order of their `rowid`. */
  hasRowids: 0 | 1;
}

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Tables and views, but for SQLite's own and those in which a virtual table keeps its data. */
export function listTables(connection: Connection): Listed[] {
  const tables = connection.query<Listed>(
    `SELECT name, type = 'table' AND NOT wr AS hasRowids FROM pragma_table_list
     WHERE schema = 'main' AND type <> 'shadow' AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name COLLATE NOCASE`,
  );
  if (tables.length === 0) throw new JoinError(message('sqliteHasNoTables', { file: connection.name }));
  return tables;
}

export async function openSqlite(connection: Connection, request: Omit<Source, 'files'>): Promise<Draft> {
  const { input, side } = request;
  const listed = listTables(connection);
  const tables = listed.map(({ name }) => name);
  const table = chosenTable(inputName(input.path), tables, input.table, side);
  const { hasRowids } = listed[tables.indexOf(table)]!;
  // Under any extension, and when it is chosen by its place, a table goes by its own name.
  const name =
    input.table !== undefined && [input.table, inputName(input.path)].includes(request.name) ? table : request.name;
  const from = `${quoted(table)} NOT INDEXED`;

  const fields = fieldsOf(connection, table);
  const names = fields.map((field) => field.name);
  let stored: string[][] | undefined;
  const types = fields.map(({ type }, column) =>
    typeOf(type, () => (stored ??= storedKinds(connection, from, names))[column]!),
  );
  const select = (cells: string[], into: Batcher, limit = '') =>
    connection.batches(`SELECT ${cells.join(', ')} FROM ${from}${limit}`, names, into);

  const sampled = await sampleOf(name, names.length, (limit, into) =>
    select(names.map(cutShort), into, ` LIMIT ${limit}`),
  );
  const bytes = sampled.isWhole
    ? 0
    : Math.min(connection.bytes, hasRowids ? bytesByRowids(connection, table, sampled) : Infinity);
  return databaseDraft({
    name,
    format: 'sqlite',
    form: { table, tables },
    names,
    types,
    foreignKeys: foreignKeysOf(connection, table, names),
    sampled,
    size: { rows: 0, bytes: Math.max(bytes, sampled.bytes) },
    // Where no rowid fixes the order, asking for fewer columns could have the rows come in that of some index.
    everyRow: (isWanted, into) =>
      select(
        names.map((name, column) => (hasRowids && !isWanted(column) ? 'NULL' : quoted(name))),
        into,
      ),
  });
}

/** Generated columns too, but not the hidden ones of a virtual table. */
const fieldsOf = (connection: Connection, table: string) =>
  connection.query<{ name: string; type: string; pk: number }>(
    'SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden <> 1',
    [table],
  );

/** For each column, the kinds of value other than NULL in its first rows. */
function storedKinds(connection: Connection, from: string, names: string[]): string[][] {
  const kinds = names.map((name, column) => `typeof(${quoted(name)}) AS "${column}"`).join(', ');
  const rows = connection.query<Record<number, string>>(
    `SELECT DISTINCT * FROM (SELECT ${kinds} FROM ${from} LIMIT ${ROWS_FOR_TYPE})`,
  );
  return names.map((_, column) => rows.map((row) => row[column]!).filter((kind) => kind !== 'null'));
}

function cutShort(name: string): string {
  const [column, most] = [quoted(name), SAMPLED.cellLength];
  return `iif(length(${column}) > ${most}, substr(${column}, 1, ${most}), ${column})`;
}

/** To count the rows would be to read the whole table. */
function bytesByRowids(connection: Connection, table: string, sampled: Sampled): number {
  const end = (which: string): string => `(SELECT CAST(${which}(_rowid_) AS REAL) FROM ${quoted(table)})`;
  const [found] = connection.query<{ span: number }>(`SELECT ${end('max')} - ${end('min')} + 1 AS span`);
  return Math.ceil((found!.span * sampled.bytes) / sampled.rows);
}

/** SQLite minds no case in names, and lets a key refer to what does not exist. */
function foreignKeysOf(connection: Connection, table: string, names: string[]): ForeignKeys {
  const folded = (name: string): string => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const idOf = (name: string): string => JSON.stringify([connection.file, folded(name)]);
  const declared = connection.query<{ id: number; table: string; from: string; to: string | null }>(
    `SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?)
     WHERE "table" COLLATE NOCASE IN (SELECT name FROM pragma_table_list WHERE type = 'table') ORDER BY id DESC, seq`,
    [table],
  );
  const keys = [...new Set(declared.map(({ id }) => id))].map((key) => {
    const pairs = declared.filter(({ id }) => id === key);
    const targets = fieldsOf(connection, pairs[0]!.table);
    const parts = pairs.map(({ from, to }, n) => ({
      from: names.findIndex((name) => folded(name) === folded(from)),
      // A key that names no columns refers to the primary key.
      to: targets.findIndex(({ name, pk }) => (to === null ? pk === n + 1 : folded(name) === folded(to))),
    }));
    return { target: idOf(pairs[0]!.table), parts };
  });
  return { id: idOf(table), keys: keys.filter(({ parts }) => parts.every(({ from, to }) => from >= 0 && to >= 0)) };
}
