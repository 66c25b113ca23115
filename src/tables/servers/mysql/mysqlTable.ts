import { escapeId, type FieldPacket, type TypeCastField } from 'mysql2';
import type { TableName } from '../../../join/inputs/databaseAddress';
import type { Cell } from '../../../join/keys/keys';
import type { Draft } from '../../table';
import { databaseDraft, SAMPLED, sampleOf, type Batch, type Batcher } from '../databaseTable';
import { typeOf } from './fieldTypes';
import type { Snapshot } from './snapshot';

/** The protocol's numbers for the texts, blobs and JSON, which may be long. */
const CUTTABLE = [15, 245, 249, 250, 251, 252, 253];

const quoted = (name: string): string => escapeId(name, true);

export async function listTables(snapshot: Snapshot, database?: string): Promise<TableName[]> {
  const [rows] = await snapshot.query(
    `SELECT table_schema AS \`database\`, table_name AS \`table\` FROM information_schema.tables
     WHERE ${database ? 'table_schema = ?' : "table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')"}
     ORDER BY 1, 2`,
    database ? [database] : undefined,
  );
  return rows as TableName[];
}

/** The server's own estimate, which is 0 for a view. */
export async function tableSize(snapshot: Snapshot, { database, table }: TableName) {
  const [[found]] = await snapshot.query(
    'SELECT table_rows AS `rows`, data_length AS bytes FROM information_schema.tables WHERE table_schema = ? AND table_name = ?',
    [database, table],
  );
  return { rows: Number(found?.rows ?? 0), bytes: Number(found?.bytes ?? 0) };
}

export async function openMysql(snapshot: Snapshot, tableName: TableName, name: string): Promise<Draft> {
  const from = `${quoted(tableName.database)}.${quoted(tableName.table)}`;
  const [, fields] = await snapshot.query(`SELECT * FROM ${from} LIMIT 0`);
  const order = await primaryOrder(snapshot, from);
  const size = await tableSize(snapshot, tableName);
  const types = fields.map(typeOf);
  const binary = new Set(fields.filter((_, column) => types[column]!.kind === 'binary').map((field) => field.name));
  const toCell = (field: TypeCastField): Cell =>
    binary.has(field.name) ? (field.buffer()?.toString('hex').toUpperCase() ?? null) : field.string('utf8');

  async function* select(columns: string[], into: Batcher, limit = ''): AsyncGenerator<Batch> {
    for await (const rows of snapshot.rows(`SELECT ${columns.join(', ')} FROM ${from}${order}${limit}`, toCell)) {
      for (const cells of rows) if (into.counted(into.writer.addRecord(cells, fields.length))) yield into.take();
    }
    if (into.count > 0) yield into.take();
  }

  return databaseDraft({
    name,
    format: 'mysql',
    names: fields.map((field) => field.name),
    types,
    sampled: await sampleOf(name, fields.length, (limit, into) =>
      select(fields.map(cutShort), into, ` LIMIT ${limit}`),
    ),
    size,
    // Where no key fixes the order, asking for fewer columns could have the rows come in that of some index.
    everyRow: (isWanted, into) =>
      select(
        fields.map(({ name }, column) => (order && !isWanted(column) ? 'NULL' : quoted(name))),
        into,
      ),
  });
}

/** A table has no order of its own, and a join's result should be the same each time. */
async function primaryOrder(snapshot: Snapshot, from: string): Promise<string> {
  const [parts] = await snapshot.query(`SHOW KEYS FROM ${from} WHERE Key_name = 'PRIMARY'`);
  const columns = parts.map(
    (part) => `${from}.${quoted(part.Column_name as string)}` + (part.Collation === 'D' ? ' DESC' : ''),
  );
  return columns.length > 0 ? ` ORDER BY ${columns.join(', ')}` : '';
}

function cutShort({ name, columnType = 0, columnLength = Infinity }: FieldPacket): string {
  const isLong = CUTTABLE.includes(columnType) && columnLength > SAMPLED.cellLength;
  return isLong ? `LEFT(${quoted(name)}, ${SAMPLED.cellLength}) AS ${quoted(name)}` : quoted(name);
}
