import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newJoin } from '../../src/join/description';
import { findWrapper } from '../../src/tables/formats/json/wrapper';
import { openTables } from '../../src/tables/openTables';
import { heldSource } from '../../src/tables/storage/byteSource';
import { TextSource } from '../../src/tables/storage/text';
import { problemFrom, read, readAll } from './reading';

const PAGE = '{"tags": ["[{"], "errors": [],\n"result": {"items": [\n{"id": 1},\n{"id": 2}]}, "next": null}';
const TWO = '{"users": [{"id": 1}], "logs": [{"id": 2}]}';

test.each([
  ['a.json', PAGE],
  ['stdin', `\ufeff${PAGE}`],
  ['a.json.gz', gzipSync(PAGE)],
])('the one array of objects in %s is its table', async (name, content) => {
  const { rows, lines, form } = await read({ [name]: content });
  expect([rows.flat(), lines, form.table]).toEqual([['1', '2'], [3, 4], 'result.items']);
});

test('of several arrays, one must be chosen', async () => {
  expect((await problemFrom(read({ 'a.json': TWO }))).remedy).toMatchObject({
    option: 'table',
    choices: ['users', 'logs'],
  });
  expect((await read({ 'a.json': TWO }, { table: 'logs' })).rows).toEqual([['2']]);
  expect((await read({ 'a.json': TWO }, { table: '.' })).columns).toEqual(['users', 'logs']);
  expect((await problemFrom(read({ 'a.json': TWO }, { table: 'orders' }))).id).toBe('noSuchTable');
});

test('the pages of a folder are one table, an empty last one too', async () => {
  const pages = { 't/1.json': '{"data": [{"id": 1}]}', 't/2.json': '{"more": false, "data": []}' };
  expect((await read(pages, { on: 'id' })).rows).toEqual([['1']]);
});

test.each(['a.jsonl', 'a', 't/1.json'])('an order with its items in %s is still a record', async (name) => {
  const { rows } = await read({ [name]: '{"order": 7, "items": [{"sku": 1}]}' }, { on: 'order' });
  expect(rows).toEqual([['7', '[{"sku":1}]']]);
});

test.each([
  ['jsonCutShort', '{"data": [{"id": 1}, {"id"'],
  ['badJson', '{"data": [{"id": 1}], oops}'],
  ['badJson', '{"data": [{"id": 1,}]}'],
  ['repeatedField', '{"data": [{"id": 1}], "data": [{"id": 2}]}'],
])('%s in a wrapper', async (id, text) => {
  expect((await problemFrom(read({ 'a.json': text }))).id).toBe(id);
});

test('an array is found where JSON.parse has it, wherever the chunks end', async () => {
  const text = fc.string({ unit: fc.constantFrom('\\', '"', '[', ']', '{', '}', 'é') });
  const property = fc.asyncProperty(text, text, fc.integer({ min: 1, max: 9 }), async (before, within, size) => {
    const data = [{ within, more: [[within]] }];
    const bytes = Buffer.from(JSON.stringify({ before, page: { data }, after: [before] }));
    const source = heldSource('a', bytes);
    const inPieces = { ...source, chunks: () => source.chunks(size) };
    const { start, end } = (await findWrapper(await TextSource.open(inPieces, 'left'))).arrays.get('page.data');
    expect(JSON.parse(String(bytes.subarray(start, end)))).toEqual(data);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

const NESTED =
  '{"user": {"id": 1, "geo": {"x": 1.50}}, "a": "x"}\n{"a": "y", "user": null}\n{"user": {"geo": 5, "id": 3}}';

test('a nested field is a last column when the key or the chosen columns name it', async () => {
  const job = { ...newJoin({ path: 'a.jsonl' }, { path: 'b' }), on: [{ left: 'User.id', right: '1' }] };
  const { left } = await openTables({ ...job, chosenRefs: ['left.user.geo.x'] }, { 'a.jsonl': NESTED, b: '1\n' });
  const { columns, rows, types } = await readAll(left);
  expect([columns, types[2].kind]).toEqual([['user', 'a', 'user.id', 'user.geo.x'], 'integer']);
  expect(rows.map((row) => row.slice(1))).toEqual([
    ['x', '1', '1.50'],
    ['y', null, null],
    [null, '3', null],
  ]);
  expect(left.sample).toEqual(rows);
});

test('flattening makes a column of every field, and loses no value', async () => {
  const { columns, rows } = await read({ 'a.jsonl': NESTED }, { flatten: true });
  expect([columns, rows[2]]).toEqual([
    ['user.id', 'user.geo', 'user.geo.x', 'a'],
    ['3', '5', null, null],
  ]);
});

test('a field with a dot in its own name comes before a nested one', async () => {
  const { rows } = await read({ 'a.jsonl': '{"u": {"id": 1}, "u.id": 2}' }, { on: 'u.id' });
  expect(rows).toEqual([['{"id":1}', '2']]);
});
