import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { problemFrom, read } from './reading';
import type { Files } from './scratch';

test('a Hive folder is its visible files in name order', async () => {
  const table = await read({
    't/part-2': '3\x01"z\n',
    't/part-0': '',
    't/part-1': '1\x01x,y\n2\x01w',
    't/_SUCCESS': '',
    't/.part-1.crc': 'crc',
    't/_logs/history': 'log',
  });
  expect(table.rows.flat()).toEqual(['1', 'x,y', '2', 'w', '3', '"z']);
  expect([table.parts, table.lines]).toEqual([
    ['part-1', 'part-1', 'part-2'],
    [1, 2, 1],
  ]);
});

test.each<[string, Files]>([
  ['every part', { 't/a': 'id,v\n1,x\n', 't/b': '\ufeffID,v\r\n2,y\r\n', 't/c': 'id,v\n' }],
  ['the first part only', { 't/a': 'id,v\n1,x\n', 't/b': '2,y\n' }],
  ['a first part with no records', { 't/a': 'id,v\n', 't/b': 'id,v\n1,x\n2,y\n' }],
  ['every part, below its own title', { 't/a': 'May\nid,v\n1,x\n', 't/b': 'June\nid,v\n2,y\n' }],
  ['gzipped parts', { 't/a.gz': gzipSync('id,v\n1,x\n'), 't/b.gz': gzipSync(''), 't/c.gz': gzipSync('id,v\n2,y\n') }],
  ['JSON parts with no extension', { 't/a': '{"id":1,"v":"x"}\n', 't/b': '{"v":"y","id":2}\n' }],
])('names in %s', async (_, files) => {
  const { columns, rows } = await read(files);
  expect([columns, ...rows].flat()).toEqual(['id', 'v', '1', 'x', '2', 'y']);
});

test('a result’s parts with no rows are a table with none', async () => {
  expect(await read({ 't/_SUCCESS': '', 't/part-0': '' }, { on: '2' })).toMatchObject({
    columns: ['col1', 'col2'],
    rows: [],
  });
});

test('a fault names its part', async () => {
  const { text, place } = await problemFrom(read({ 't/a': '1,x\n2,y\n3,z\n', 't/b': '4,x\n5,y,z\n' }));
  expect(text).toMatch(/^t[\\/]b:2:/);
  expect(place).toEqual({ side: 'left', part: 'b', line: 2 });
});

test.each<[string, Files]>([
  ['unlikeParts', { 't/a': 'id,v\n1,x\n', 't/b': 'name,price\ny,2\nz,3\n' }],
  ['unlikeParts', { 't/a': '1,x\n2,y\n', 't/b': '3;z\n4;w\n' }],
  ['mixedFolder', { 't/a.csv': 'id\n1\n', 't/b.json': '[{"id":2}]' }],
  ['nestedFolder', { 't/a': '1,x\n', 't/day=2/a': '2,y\n' }],
  ['emptyFile', { 't/_SUCCESS': '' }],
])('%s (%#)', async (id, files) => {
  expect((await problemFrom(read(files))).id).toBe(id);
});
