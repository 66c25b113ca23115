import { readFileSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DuckDBInstance } from '@duckdb/node-api';
import { describe, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { refuseInputs } from '../../src/tables/output/overlap';
import { globOf } from '../../src/tables/storage/globs';
import { problemFrom, read, readPath } from './reading';
import { scratch, type Files } from './scratch';

async function inDuckDb(...statements: string[]) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  for (const statement of statements) await connection.run(statement);
  instance.closeSync();
}

describe('globs', () => {
  const FILES = {
    's [1]/a (1).csv': 'id,a\n1,x\n',
    's [1]/b (1).csv': 'c;ID\nz;2\n',
    's [1]/_SUCCESS': 'done',
    's [1]/old/c.csv': 'id,a\n3,y\n',
    'x[1].csv': 'id\n4\n',
    'x1.csv': 'id\n5\n',
  };

  test.each([
    ['s [1]/*', '12'],
    ['s [1]/? (1).csv', '12'],
    ['s [1]/**/*.csv', '123'],
    ['s*/{old,new}/*.csv', '3'],
    ['x[1].csv', '4'],
    ['x[0-9].csv', '5'],
  ])('%s', async (glob, ids) => {
    const { rows } = await readPath(scratch(FILES)(glob), { on: 'id' });
    expect(rows.map(([id]) => id).join('')).toBe(ids);
  });

  test('files are lined up by name, whatever their separators, and what one lacks is said', async () => {
    const table = await readPath(scratch(FILES)('s [1]/*.csv'), { on: 'id' });
    expect(table).toMatchObject({ name: 's [1]/*.csv', columns: ['id', 'a', 'c'], layout: undefined });
    expect([table.rows, table.firstRows]).toEqual(
      Array(2).fill([
        ['1', 'x', null],
        ['2', null, 'z'],
      ]),
    );
    expect([table.parts, table.lines, table.findings[0].kind]).toEqual([
      ['a (1).csv', 'b (1).csv'],
      [2, 2],
      'missing-columns',
    ]);
  });

  test('one that matches nothing is refused', async () => {
    expect((await problemFrom(readPath(scratch(FILES)('none/*.csv')))).id).toBe('globMatchesNothing');
  });

  test('a Windows path is cut at the last folder that exists', () => {
    const exists = (file: string) => ['C:\\', 'C:\\data [old]'].includes(file);
    const expected = { folder: 'C:\\data [old]', pattern: '20*/*.csv' };
    expect(globOf('C:\\data [old]\\20*\\*.csv', path.win32, exists)).toEqual(expected);
  });

  test('no output may be, or become, one of its files', async () => {
    const at = scratch({ ...FILES, 't/y=1/a': '1\n' });
    const refusal = async (output: string, input: string) =>
      (await problemFrom(refuseInputs([at(output)], [at(input)]))).id;
    expect(await refusal('x1.csv', '*.csv')).toBe('outputIsInput');
    expect(await refusal('s [1]/old/new.csv', 's*/**/*.csv')).toBe('outputInInput');
    expect(await refusal('t/y=1/b', 't')).toBe('outputInInput');
    await expect(refuseInputs([at('out.tsv'), at('t/out.csv')], [at('*.csv')])).resolves.toBeUndefined();
  });
});

test.each(['csv', 'parquet'])('the partitions that DuckDB writes as %s are last columns', async (format) => {
  const folder = scratch()('t');
  const values = `(VALUES (1, 2023, 'a/b c'), (2, 2024, 'x=y'), (3, 2024, 'z')) AS t(id, year, tag)`;
  await inDuckDb(`COPY (FROM ${values}) TO '${folder}' (FORMAT ${format}, PARTITION_BY (year, tag))`);
  const { columns, rows, firstRows, layout } = await readPath(folder, { on: 'year' });
  expect([columns, ...rows].join(' ')).toBe('id,year,tag 1,2023,a/b c 2,2024,x=y 3,2024,z');
  expect([firstRows, layout]).toEqual([rows, undefined]);
});

test('partitions follow columns that were lined up, and Hive’s default is NULL', async () => {
  const { rows } = await read(
    { 't/y=1/a': 'id,v\n1,x\n', 't/y=__HIVE_DEFAULT_PARTITION__/a': 'v,id\nz,2\n' },
    { on: 'id' },
  );
  expect(rows).toEqual([
    ['1', 'x', '1'],
    ['2', 'z', null],
  ]);
});

describe('Zstandard', () => {
  /** From the zstd program, with a checksum: a header and seven rows. */
  const FRAME = Buffer.from(
    'KLUv/SR4xQEAVAJpZCxuYW1lCjAgbnVtYmVyIDAKMTEKMjIKMzMKNDQKNTUKNjYKBwDgGOAY4BjgGOAYM8/rKkcF9dZl',
    'base64',
  );
  const SKIPPABLE = Buffer.from('502a4d1802000000abcd', 'hex');

  test('every frame is read', async () => {
    const { rows, form, layout } = await read({ 'a.csv.zst': Buffer.concat([SKIPPABLE, FRAME, FRAME]) }, { on: 'id' });
    expect([rows.length, rows[14], form.archive, layout]).toEqual([15, ['6', 'name number 6'], 'zstd', undefined]);
  });

  test('a file of many blocks', async () => {
    const file = scratch()('a.jsonl.zst');
    await inDuckDb(`COPY (SELECT range AS id, md5(range::text) AS v FROM range(9000)) TO '${file}' (FORMAT json)`);
    expect(readFileSync(file).readUInt32LE()).toBe(0xfd2fb528);
    expect((await readPath(file)).rows.map(([id]) => Number(id))).toEqual([...Array(9000).keys()]);
  });

  test.each([
    ['damagedFile', FRAME.subarray(0, -5)],
    ['damagedFile', Buffer.from(FRAME.toString('latin1').replace('number', 'nimber'), 'latin1')],
    ['damagedFile', Buffer.concat([FRAME, Buffer.from('and more')])],
    ['zstdWindow', Buffer.from('28b52ffd00a8010000', 'hex')],
  ])('%s (%#)', async (id, bytes) => {
    expect((await problemFrom(read({ 'a.zst': bytes }))).id).toBe(id);
  });
});

describe('zip', () => {
  function zipOf(files: Files): Promise<Buffer> {
    const zip = new ZipFile();
    for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name, { compress: false });
    zip.end();
    return buffer(zip.outputStream);
  }

  test('its one table is read, beside notes and what macOS adds', async () => {
    const zip = await zipOf({ 'README.txt': 'hi', '__MACOSX/d/._a.json': 'x', 'd/a.json': '{"data": [{"id": 1}]}' });
    expect((await read({ 'a.zip': zip })).rows).toEqual([['1']]);
  });

  test('of several, one must be chosen', async () => {
    const files = { 'a.zip': await zipOf({ 'a.csv': 'id\n1\n', 'b.csv': 'id\n2\n' }) };
    expect((await problemFrom(read(files))).remedy).toMatchObject({ option: 'table', choices: ['a.csv', 'b.csv'] });
    expect(await read(files, { table: 'b.csv' })).toMatchObject({ rows: [['2']], layout: undefined });
  });

  test('damage and a size past the limit are refused', async () => {
    const zip = await zipOf({ 'a.csv': 'id\n1234\n' });
    const changed = Buffer.from(zip.toString('latin1').replace('1234', '1235'), 'latin1');
    const bomb = Buffer.from(zip);
    const entry = bomb.indexOf('PK\x01\x02');
    bomb.writeUInt16LE(8, entry + 10);
    bomb.writeUInt32LE(2 ** 30, entry + 24);
    const refusals = [zip.subarray(0, -9), changed, bomb].map((bytes) => problemFrom(read({ 'a.zip': bytes })));
    expect((await Promise.all(refusals)).map(({ id }) => id)).toEqual(['damagedFile', 'damagedFile', 'expandsTooFar']);
  });
});
