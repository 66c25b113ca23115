import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newJoin } from '../../src/join/description';
import { LIMITS } from '../../src/join/limits';
import { textSource } from '../../src/tables/storage/byteSource';
import { CellReading } from '../../src/tables/cellReading';
import { readJsonSplit } from '../../src/tables/formats/json/jsonSplit';
import { storedOnDisk } from '../../src/tables/storage/inputFiles';
import { openJson } from '../../src/tables/formats/json/jsonTable';
import { openTables } from '../../src/tables/openTables';
import { lines, saveAs } from '../engine/joining';
import { problemFrom, read, readAll } from './reading';
import { scratch } from './scratch';

test('what JSON.stringify writes is read back, as an array or as lines', async () => {
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string({ unit: 'binary' }), fc.constant('\ufeffa\ufeff'));
  const records = fc.array(fc.record({ a: value, b: value }), { minLength: 1, maxLength: 4 });
  const cellOf = (item: unknown) => (item === null || typeof item === 'string' ? item : JSON.stringify(item));
  const property = fc.asyncProperty(records, async (objects) => {
    const texts = {
      'a.json': JSON.stringify(objects, undefined, 2),
      'a.jsonl': objects.map((one) => JSON.stringify(one)).join('\r\n'),
    };
    const tables = await openTables(newJoin({ path: 'a.json' }, { path: 'a.jsonl' }), texts);
    for (const table of Object.values(tables)) {
      expect((await readAll(table, 16)).rows).toEqual(objects.map(({ a, b }) => [cellOf(a), cellOf(b)]));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

async function openInChunks(text: string, size: number) {
  const bytes = textSource('a.jsonl', text);
  const files = [{ ...bytes, chunks: () => bytes.chunks(size) }];
  const draft = await openJson({ side: 'left', name: 'a.jsonl', files, input: { path: 'a.jsonl' }, keyRefs: [] });
  return draft.finish(() => []);
}

const openPath = async (path: string) => (await openTables(newJoin({ path }, { path }))).left;

test('a record is read whole wherever a chunk ends in it', async () => {
  const record = String.raw`{"a\"" : "小\\\"},\u00e9" , "b":[1, {"c":"] "}],"n":-1.50,"t":true}`;
  const expected = ['小\\"},é', '[1,{"c":"] "}]', '-1.50', 'true'];
  for (let size = 1; size <= record.length; size++) {
    const table = await readAll(await openInChunks(`[${record},\n{},\n\n${record}]`, size), size);
    expect(table).toMatchObject({ columns: ['a"', 'b', 'n', 't'], lines: [1, 2, 4] });
    expect(table.rows).toEqual([expected, [null, null, null, null], expected]);
    expect(table.types![2]).toMatchObject({ kind: 'decimal', scale: 2 });
  }
});

test('a record is refused just when JSON.parse refuses it', async () => {
  const valid = String.raw`{"k":{"a":[0,-1.5e+3,true,false,null,"\n\u00e9"],"b":{},"c":[ ]}}`;
  const edit = fc.tuple(fc.integer({ min: 5, max: valid.length - 2 }), fc.constantFrom('', ...'{}[]",:\\ \t0-+.eu/x'));
  const property = fc.asyncProperty(edit, fc.nat(1), async ([at, character], dropped) => {
    const text = valid.slice(0, at) + character + valid.slice(at + dropped);
    const [parsed, opened] = await Promise.allSettled([(async () => JSON.parse(text))(), openInChunks(text, 7)]);
    expect(opened.status).toBe(parsed.status);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test.each<[string, (text: string) => Uint8Array | string]>([
  ['a.jsonl', (text) => text],
  ['marked.jsonl', (text) => `\ufeff${text}`],
  ['wide.jsonl', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['a.jsonl.gz', (text) => gzipSync(text)],
])('%s is cut into splits, which keep their lines', async (name, encode) => {
  const text = lines('', 5000, (n) => (n % 2 ? `{"name":"小米 ${n}","id":${n}}` : `{"id":${n},"name":"x"}`));
  const table = await openPath(scratch({ [name]: encode(text) })(name));
  const { rows, lines: places } = await readAll(table, 10_000);
  expect(rows).toEqual(Array.from({ length: 5000 }, (_, n) => [String(n), n % 2 ? `小米 ${n}` : 'x']));
  expect(places).toEqual(rows.map((_, n) => n + 2));
  const cuts = [];
  for await (const cut of table.read({ splitBytes: 10_000, borrow: Buffer.alloc }).cuts()) cuts.push(cut);
  expect(cuts.length).toBeGreaterThan(10);
});

describe('a large file that is surveyed in pieces', () => {
  const padding = 'x'.repeat(500);
  const record = (n: number) => `{"pad":"${padding}","id":${n},"n":${n < 19_999 ? 1 : 0.5},"f${n >> 13}":true}`;

  /** Notes pass as they would between threads. */
  async function openInPieces(text: string) {
    const path = scratch({ 'a.jsonl': text })('a.jsonl');
    const { files } = await storedOnDisk('a.jsonl', path);
    const answers: unknown[] = [];
    async function* readSplits(splits) {
      for (const split of splits) yield answers[answers.push(structuredClone(readJsonSplit(split).next().value)) - 1];
    }
    const draft = await openJson({ side: 'left', name: 'a.jsonl', files, input: { path }, keyRefs: [], readSplits });
    return { table: draft.finish(() => []), answers, path };
  }

  test('gives the table that one pass gives', async () => {
    const { table, answers, path } = await openInPieces(`\ufeff${lines('', 20_000, record)}`);
    expect(answers.map(Boolean)).toEqual([true, true, true]);
    const [inPieces, inOnePass] = [await readAll(table), await readAll(await openPath(path))];
    expect(inPieces.columns).toEqual(['pad', 'id', 'n', 'f0', 'f1', 'f2']);
    expect(JSON.stringify(inPieces) === JSON.stringify({ ...inOnePass, alias: undefined })).toBe(true);
  });

  test('may have records that span lines', async () => {
    const { table } = await openInPieces(lines('', 20_000, (n) => record(n).replace(',', ',\n')));
    expect((await readAll(table)).lines.at(-1)).toBe(40_000);
  });

  test('has its faults reported at their lines', async () => {
    const opening = openInPieces(`${lines('', 20_000, record)}{"id":NaN}\n`);
    expect(await problemFrom(opening)).toMatchObject({ id: 'badJson', place: { line: 20_002 } });
  });
});

test('only the columns that are asked for are decoded', async () => {
  const table = await openInChunks('{"a":1,"b":"x","c":[2]}\n{"c":3,"b":"y"}', 64);
  const some = { ...table, read: (options) => table.read({ ...options, columns: [0, 2] }) };
  expect((await readAll(some)).rows).toEqual([
    ['1', null, '[2]'],
    [null, null, '3'],
  ]);
});

test('a file that changes after it was opened is refused', async () => {
  const text = lines('', 20_000, (n) => `{"id":${n}}`);
  const path = scratch({ 'a.jsonl': text })('a.jsonl');
  const table = await openPath(path);
  writeFileSync(path, text.replace('"id"', '"no"'));
  expect((await problemFrom(new CellReading(table).batches().next())).id).toBe('inputChanged');
});

test('bytes that are not UTF-8 are refused at their line', async () => {
  const bytes = Buffer.from('{"a":"x"}\n{"a":"caf\xe9"}\n', 'latin1');
  expect(await problemFrom(read({ 'a.jsonl': bytes }))).toMatchObject({ id: 'badEncoding', place: { line: 2 } });
});

test.each([
  ['1 -2 null', { kind: 'integer', bits: 64 }],
  ['9223372036854775807', { kind: 'integer', bits: 64 }],
  ['9223372036854775808', { kind: 'decimal', scale: 0 }],
  ['1.5 2 0.00012345678901234567', { kind: 'float' }],
  ['1e3', { kind: 'float' }],
  ['10.50 3.25', { kind: 'decimal', scale: 2 }],
  ['0.1234567890123456789 1', { kind: 'decimal', scale: 19 }],
  ['true false', { kind: 'boolean' }],
  ['[1] 2 true', { kind: 'json' }],
  ['1 "2"', { kind: 'text' }],
  ['null', { kind: 'untyped' }],
])('the values %s make a column %j', async (values, type) => {
  const text = values.replace(/\S+/g, '{"a":$&}');
  expect((await read({ 'a.jsonl': text })).types).toMatchObject([type]);
});

test.each([
  ['id', ['id']],
  ['2', ['col1', 'col2']],
  [undefined, ['col1']],
])('with no records, the key %s names the columns', async (on, columns) => {
  expect(await read({ 'a.json': '[\n]\n' }, { on })).toMatchObject({ columns, rows: [] });
});

test('numbers keep their text, and fields their order', async () => {
  const table = await read({
    'a.jsonl': '\ufeff{"id":9007199254740993,"2024":1.50}\n\n{"__proto__":[1.0, {"2":1E3,"1":null}],"id":""}\n',
  });
  expect(table).toMatchObject({ format: 'json', columns: ['id', '2024', '__proto__'], lines: [1, 3] });
  expect(table.rows).toEqual([
    ['9007199254740993', '1.50', null],
    ['', null, '[1.0,{"2":1E3,"1":null}]'],
  ]);
});

test('a field that first appears in the last record is a column', async () => {
  const { columns, rows } = await read({ 'a.jsonl': `${lines('', 25_000, (n) => `{"id":${n}}`)}{"late":true}` });
  expect([columns, rows.at(-1)]).toEqual([
    ['id', 'late'],
    [null, 'true'],
  ]);
});

const nested = (depth: number) => `[{"a":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}]`;

test('nesting is read up to the limit', async () => {
  expect((await read({ 'a.json': nested(LIMITS.jsonDepth) })).rows).toHaveLength(1);
});

test.each<[string, string, RegExp]>([
  ['badJson', '[{"a":1},\n{"a":NaN}]', /a\.json:2:.*NaN/],
  ['badJson', '[{"a":1},]', /a\.json:1:/],
  ['badJson', '[{"a":1}\n{"a":2}]', /a\.json:2:/],
  ['badJson', '{"a":1}\n{"a":"x}\n}\n{"a":3}', /a\.json:2:/],
  ['badJson', '{"a":1}\n{"a":2\n{"a":3}\n', /a\.json:2:/],
  ['jsonCutShort', '[{"a":1},\n{"a":', /a\.json:2:/],
  ['notJsonRecords', '[\n[1,2]]', /a\.json:2:/],
  ['repeatedField', '{"a":null,"a":2}', /“a”/],
  ['jsonTooDeep', nested(LIMITS.jsonDepth + 1), /200/],
  ['tooManyFields', lines('', LIMITS.columns + 1, (n) => `{"f${n}":1}`), /16,384/],
  ['recordTooLarge', `{"a":"${'x'.repeat(LIMITS.recordBytes)}"}`, /16 MiB/],
])('%s (%#)', async (id, text, says) => {
  expect(await problemFrom(read({ 'a.json': text }))).toMatchObject({ id, text: expect.stringMatching(says) });
});

test('written JSON tells NULL from empty text, and keeps text as text', async () => {
  const inputs = ['id,a\n007,\n2,"""x""\n"\n', 'id,b\n007,1.50\n', { type: 'left' }] as const;
  const expected = [
    { id: '007', a: '', b: '1.50' },
    { id: '2', a: '"x"\n', b: null },
  ];
  expect(JSON.parse(readFileSync(await saveAs('out.json', ...inputs), 'utf8'))).toEqual(expected);
  const written = readFileSync(await saveAs('out.jsonl', ...inputs), 'utf8');
  expect(
    written
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(expected);
});

test('a result with no rows is an empty array', async () => {
  expect(JSON.parse(readFileSync(await saveAs('out.json', 'id\n1\n', 'id\n2\n'), 'utf8'))).toEqual([]);
});

test('JSON’s own numbers and nested values go back as they came, unless text shares their column', async () => {
  const settings = { left: { path: 'a.jsonl' }, type: 'full' } as const;
  const path = await saveAs('out.jsonl', '{"id":1,"n":1.50,"tags":["a"]}', 'id\n1\nx\n', settings);
  expect(readFileSync(path, 'utf8')).toBe('{"id":"1","n":1.50,"tags":["a"]}\n{"id":"x","n":null,"tags":null}\n');
});
