import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import type { ColumnType } from '../../src/join/columns/columnTypes';
import type { Cell } from '../../src/join/keys/keys';
import { writeParquet } from '../../src/tables/formats/parquet/writeParquet';
import type { ResultTable } from '../../src/tables/table';
import { lines, saveAs } from '../engine/joining';
import { askDuckdb, parquetOf, readParquet } from './parquetFiles';
import { problemFrom } from './reading';

const read = (bytes: Uint8Array) => readParquet({ 'a.parquet': bytes });

function written(type: ColumnType, cells: Cell[]): Promise<Buffer> {
  async function* batches() {
    yield cells.map((cell) => [cell]);
  }
  const table = { file: 'out.parquet', names: ['v'], header: true, types: [type], rowCount: cells.length, batches };
  return buffer(writeParquet(table as ResultTable));
}

test.each([
  ['varchar', '007', '', '小米'],
  ['boolean', 'true', 'false'],
  ['integer', '-2147483648', '2147483647'],
  ['uinteger', '4294967295', '1'],
  ['bigint', '-9223372036854775808', '9007199254740993'],
  ['ubigint', '18446744073709551615', '1'],
  ['decimal(9,2)', '-0.05', '9999999.99'],
  ['decimal(18,0)', '-999999999999999999', '1'],
  ['decimal(19,19)', '-0.9999999999999999999', '0.5'],
  ['decimal(38,4)', '-9999999999999999999999999999999999.9999', '1.5'],
  ['float', '0.1', 'nan', '-inf'],
  ['double', '0.1', '1e300', 'nan', 'inf'],
  ['date', '0001-01-01', '12345-06-07', '0044-03-15 (BC)', 'infinity', '-infinity'],
  ['time', '00:00:00', '23:59:59.000001', '24:00:00'],
  ['time_ns', '23:59:59.000000001'],
  ['timestamp_ms', '1969-12-31 23:59:59.5'],
  ['timestamp', '9999-12-31 23:59:59.999999', 'infinity', '-infinity'],
  ['timestamp_ns', '1969-12-31 23:59:59.000000001'],
  ['timestamptz', '2024-01-31 10:00:00+01'],
  ['blob', String.raw`\xFF\x00`, 'ab', ''],
  ['json', '{"a": 1.50}', '"text"'],
])('a column of %s comes back to DuckDB as it left', async (type, ...values) => {
  const listed = values.map((value) => `'${value}'`).join();
  for (const copies of [1, 50]) {
    const original = await parquetOf(`select v::${type} as v from range(${copies}), unnest([${listed}, null]) as t(v)`);
    const { types, rows } = await read(original);
    const bytes = await written(types![0]!, rows.flat());
    // The filter would drop rows if the statistics were wrong.
    for (const filter of ['true', ...values.map((value) => `v = '${value}'::${type}`)]) {
      const query = `select typeof(v), v::text from t where ${filter}`;
      expect(await askDuckdb(bytes, query)).toEqual(await askDuckdb(original, query));
    }
    expect(await read(bytes)).toMatchObject({ types, rows });
  }
});

test.each([
  ['9999-12-31T00:00:00.000001', 'TIMESTAMP'],
  ['9999-12-31T00:00:00.000000001', 'VARCHAR'],
])('%s lies beyond nanoseconds, so its column is %s', async (cell, type) => {
  const bytes = await written({ kind: 'timestamp', utc: false, digits: 9 }, [cell]);
  expect([await askDuckdb(bytes, 'select typeof(v) from t'), (await read(bytes)).rows]).toEqual([[[type]], [[cell]]]);
});

test('binary that happens to be UTF-8 reads back as binary', async () => {
  expect((await read(await written({ kind: 'binary' }, ['6162']))).rows).toEqual([['6162']]);
});

test('its pages have checksums', async () => {
  const bytes = await written({ kind: 'text' }, ['intact']);
  bytes.write('broken', bytes.indexOf('intact'));
  expect((await problemFrom(read(bytes))).text).toContain('checksum');
});

test('delimited text is written as it was, with NULL apart from empty', async () => {
  const path = await saveAs('out.parquet', 'id,a.b\n007,\n2,小米\n', 'id,b\n007,1.50\n', { type: 'left' });
  expect(await askDuckdb(readFileSync(path), 'select id, "a.b", b from t')).toEqual([
    ['007', '', '1.50'],
    ['2', '小米', null],
  ]);
});

test('a result with no rows keeps its columns', async () => {
  const bytes = await written({ kind: 'date' }, []);
  expect(await askDuckdb(bytes, 'select count(*), typeof(min(v)) from t')).toEqual([[0n, 'DATE']]);
  expect(await read(bytes)).toMatchObject({ columns: ['v'], types: [{ kind: 'date' }], rows: [] });
});

test('a result of several row groups', async () => {
  const side = lines('id,n,text', 200, (n) => `1,${n},${'x'.repeat(300)}`);
  const bytes = readFileSync(await saveAs('out.parquet', side, side));
  const query = 'select count(distinct (n, n_right)), sum(length(text)) from t';
  expect(await askDuckdb(bytes, query)).toEqual([[40_000n, 12_000_000n]]);
});
