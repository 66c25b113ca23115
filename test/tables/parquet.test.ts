import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import { parquetMetadata } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { afterAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/join/limits';
import { lines, saveAs } from '../engine/joining';
import { problemFrom, read, readPath } from './reading';
import { scratch } from './scratch';

const duckdb = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false', threads: '1' });
const connection = await duckdb.connect();
afterAll(() => duckdb.closeSync());

const literal = (path: string): string => `'${path.replaceAll("'", "''")}'`;

async function parquetOf(query: string, options = ''): Promise<Buffer> {
  const path = scratch()('a.parquet');
  await connection.run(`copy (${query}) to ${literal(path)} (format parquet${options})`);
  return readFileSync(path);
}

describe('reading what DuckDB wrote', () => {
  test.each([
    [`'小米 '`, '小米 '],
    [`''`, ''],
    ['true', 'true'],
    ['9007199254740993::bigint', '9007199254740993'],
    ['18446744073709551615::ubigint', '18446744073709551615'],
    ['4000000000::uinteger', '4000000000'],
    ['1.50::decimal(5,2)', '1.50'],
    ['-0.05::decimal(18,2)', '-0.05'],
    [`'-12345678901234567890.1230'::decimal(38,4)`, '-12345678901234567890.1230'],
    ['0.1::float', '0.1'],
    ['0.1::double', '0.1'],
    [`date '1969-12-31'`, '1969-12-31'],
    [`timestamp '2024-01-31 10:20:30'`, '2024-01-31T10:20:30'],
    [`timestamp '1969-12-31 23:59:59.000001'`, '1969-12-31T23:59:59.000001'],
    [`timestamptz '2024-01-31 10:00:00+01'`, '2024-01-31T09:00:00Z'],
    [`time '10:20:30.5'`, '10:20:30.5'],
    [`uuid '550e8400-e29b-41d4-a716-446655440000'`, '550e8400-e29b-41d4-a716-446655440000'],
    [String.raw`'\xFF\x00'::blob`, 'ff00'],
    ['[1.50, null]::decimal(20,2)[]', '[1.50,null]'],
    [`{n: 9007199254740993, tags: ['1']}`, '{"n":9007199254740993,"tags":["1"]}'],
    [`map {'k': 2.50}`, '{"k":2.50}'],
  ])('%s is %j, and its NULL is NULL', async (value, text) => {
    const query = `select case when n < 3 then ${value} end as v from range(4) as t(n)`;
    expect((await read({ 'a.parquet': await parquetOf(query) })).rows).toEqual([[text], [text], [text], [null]]);
  });

  test.each(['uncompressed', 'snappy', 'gzip', 'zstd', 'brotli'])('several row groups, %s', async (codec) => {
    const query = `select n as id, 'v' || n % 7 as v from range(5000) as t(n)`;
    const table = await read({ 'a.parquet': await parquetOf(query, `, compression ${codec}, row_group_size 2048`) });
    expect(table).toMatchObject({ format: 'parquet', columns: ['id', 'v'] });
    expect(table.rows).toEqual(Array.from({ length: 5000 }, (_, n) => [`${n}`, `v${n % 7}`]));
  });

  test('parts with no extension are matched up by column name', async () => {
    const { columns, rows } = await read({
      't/000000_0': await parquetOf(`select 1 as id, 'x' as a`),
      't/000001_0': await parquetOf(`select 0 as id where false`),
      't/000002_0': await parquetOf(`select 'p' as b, 2 as id`),
    });
    expect([columns, ...rows]).toEqual([
      ['id', 'a', 'b'],
      ['1', 'x', null],
      ['2', null, 'p'],
    ]);
  });

  test('a file that is cut short is refused', async () => {
    const bytes = await parquetOf('select 1 as id');
    expect((await problemFrom(read({ 'a.parquet': bytes.subarray(0, -9) }))).id).toBe('damagedFile');
  });

  test('a small file that states a huge table is refused unread', async () => {
    const writer = new ByteWriter();
    const bytes = await parquetOf('select 1 as id');
    const metadata = parquetMetadata(new Uint8Array(bytes).buffer);
    metadata.row_groups[0]!.columns[0]!.meta_data!.num_values = BigInt(LIMITS.parquetCells + 1);
    writeMetadata(writer, metadata);
    const stated = Buffer.concat([
      bytes.subarray(0, -8 - metadata.metadata_length),
      writer.getBytes(),
      Buffer.from('PAR1'),
    ]);
    expect((await problemFrom(read({ 'a.parquet': stated }))).id).toBe('tooManyCells');
  });
});

describe('DuckDB reads what was written', () => {
  const query = (path: string, columns = '*') =>
    connection.runAndReadAll(`select ${columns} from read_parquet(${literal(path)})`);

  test('text as it was, with NULL apart from empty', async () => {
    const path = await saveAs('out.parquet', 'id,a.b\n007,\n2,小米\n', 'id,b\n007,1.50\n', { type: 'left' });
    expect((await query(path)).getRowObjects()).toEqual([
      { id: '007', 'a.b': '', b: '1.50' },
      { id: '2', 'a.b': '小米', b: null },
    ]);
  });

  test('a result with no rows', async () => {
    const path = await saveAs('out.parquet', 'id,a\n1,x\n', 'id\n2\n');
    const result = await query(path);
    expect([result.columnNames(), result.getRows()]).toEqual([['id', 'a'], []]);
    expect((await readPath(path)).rows).toEqual([]);
  });

  test('a result of several row groups', async () => {
    const side = lines('id,n,text', 200, (n) => `1,${n},${'x'.repeat(300)}`);
    const result = await query(
      await saveAs('out.parquet', side, side),
      'count(distinct (n, n_right)), sum(length(text))',
    );
    expect(result.getRows()).toEqual([[40_000n, 12_000_000n]]);
  });
});
