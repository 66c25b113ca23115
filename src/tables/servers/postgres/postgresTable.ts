import { escapeIdentifier } from 'pg';
import type { TableName } from '../../../join/inputs/databaseAddress';
import type { Draft } from '../../table';
import { databaseDraft, sampleOf, type Batcher } from '../databaseTable';
import { cutShort, selected, typeOf } from './fields';
import type { Snapshot } from './snapshot';

const quoted = ({ schema, table }: TableName): string =>
  (schema === undefined ? [table] : [schema, table]).map(escapeIdentifier).join('.');

/** Tables and views of every kind that the account may read, but for the parts of a partitioned table. */
export async function listTables(snapshot: Snapshot): Promise<TableName[]> {
  const { rows } = await snapshot.query<TableName>(
    `SELECT current_database() AS database, nspname AS schema, relname AS table
     FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
     WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition
       AND nspname <> 'information_schema' AND nspname !~ '^pg_'
       AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
     ORDER BY 2, 3`,
  );
  return rows;
}

/** The server's own estimate, with all the table's partitions. It is 0 for a view. */
export async function tableSize(snapshot: Snapshot, table: TableName) {
  const { rows } = await snapshot.query<{ rows: number; bytes: number }>(
    `WITH RECURSIVE parts (id) AS (
       SELECT $1::regclass::oid UNION SELECT inhrelid FROM pg_catalog.pg_inherits JOIN parts ON inhparent = id)
     SELECT coalesce(sum(greatest(reltuples, 0)), 0)::float8 AS rows, coalesce(sum(pg_table_size(id)), 0)::float8 AS bytes
     FROM parts JOIN pg_catalog.pg_class c ON c.oid = id WHERE relkind <> 'p'`,
    [quoted(table)],
  );
  return rows[0]!;
}

export async function openPostgres(snapshot: Snapshot, table: TableName, name: string): Promise<Draft> {
  const { fields } = await snapshot.query(`SELECT * FROM ${quoted(table)} LIMIT 0`);
  const order = await primaryOrder(snapshot, table);
  const select = (columns: string[], into: Batcher, limit = '') =>
    snapshot.batches(`SELECT ${columns.join(', ')} FROM ${quoted(table)} t${order}${limit}`, into);
  const sampled = await sampleOf(name, fields.length, (limit, into) =>
    select(fields.map(cutShort), into, ` LIMIT ${limit}`),
  );
  const sampleIn = (column: number) => sampled.sample.map((row) => row[column] ?? null);
  return databaseDraft({
    name,
    format: 'postgres',
    names: fields.map((field) => field.name),
    types: fields.map((field, column) => typeOf(field, sampleIn(column))),
    sampled,
    size: await tableSize(snapshot, table),
    // Where no key fixes the order, asking for fewer columns could have the rows come in that of some index.
    everyRow: (isWanted, into) =>
      select(
        fields.map((field, column) => (order && !isWanted(column) ? 'NULL' : selected(field))),
        into,
      ),
  });
}

/** A table has no order of its own, and a join's result should be the same each time. */
async function primaryOrder(snapshot: Snapshot, table: TableName): Promise<string> {
  const { rows } = await snapshot.query<{ name: string }>(
    `SELECT attname AS name
     FROM pg_catalog.pg_constraint, unnest(conkey) WITH ORDINALITY AS part (number, place), pg_catalog.pg_attribute
     WHERE conrelid = $1::regclass AND contype = 'p' AND attrelid = conrelid AND attnum = number ORDER BY place`,
    [quoted(table)],
  );
  return rows.length > 0 ? ` ORDER BY ${rows.map(({ name }) => `t.${escapeIdentifier(name)}`).join(', ')}` : '';
}
