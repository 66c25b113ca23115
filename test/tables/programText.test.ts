import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newJoin } from '../../src/join/description';
import { openTables } from '../../src/tables/openTables';
import { lines } from '../lines';
import { problemFrom, read, readAll, type Reading } from './reading';
import { scratch } from './scratch';

const readText = (text: string, reading?: Reading) => read({ 'a.txt': text }, reading);
/** Rows with `/` between them and `·` between cells, the names first. */
const shown = ({ columns, rows }) => [columns, ...rows].map((row) => row.map(String).join('·')).join(' / ');
const kinds = ({ findings }) => findings.map(({ kind }) => kind);
const IDS = 'id,b\n1,p\n2,q\n';

test.each<[string, string, Reading, string]>([
  ['::', '1::Up, Again::a|b\n2::Down::c|d\n', { on: '1' }, 'col1·col2·col3 / 1·Up, Again·a|b / 2·Down·c|d'],
  [':: round an empty cell', 'id::a::b\n1::x::y\n2::::z\n', { on: 'id' }, 'id·a·b / 1·x·y / 2··z'],
  [':: before a sign', 'id::a\n1::$5\n', { on: 'id' }, 'id·a / 1·$5'],
  ['||', 'id||a\n1||x|y\n2||\n', { on: 'id' }, 'id·a / 1·x|y / 2·'],
  ['|| with no header', '1||x||y\n2||||z\n', { on: '1' }, 'col1·col2·col3 / 1·x·y / 2··z'],
  ['~|~', 'id~|~a\nx~|~"y~|~"\n', { on: 'id' }, 'id·a / x·y~|~'],
  ['a stated separator', 'id→a\n1→x\n', { on: 'id', delimiter: '→' }, 'id·a / 1·x'],
  ['aligned columns', 'id   v\n 1   3.3 \n12   5\n', {}, 'id·v / 1·3.3 / 12·5'],
  ['spaces that the other file vouches for', '1 x\n2 y\n', { on: '1', other: IDS }, 'col1·col2 / 1·x / 2·y'],
  ['write.table', '"id" "a"\n"r1" 1 "x y"\n"r2" 2 "z"\n', {}, 'row·id·a / r1·1·x y / r2·2·z'],
  ['unquoted row names', 'id,a\nr1,1,x\nr2,2,y\n', { on: 'id' }, 'row·id·a / r1·1·x / r2·2·y'],
  ['many comments', `${'# a, "b, c\n'.repeat(300)}\nid,a\n1,x\n`, { on: 'id' }, 'id·a / 1·x'],
  ['comments as wide as the table', '# a, b\n# c, d\nid,n\n1,2\n3,4\n', {}, 'id·n / 1·2 / 3·4'],
  ['comments and no header', '# a, b, c\n#1,x\n#2,y\n3,z\n', { on: '1' }, 'col1·col2 / #1·x / #2·y / 3·z'],
  ['a header behind a mark', '## v4\n#id\ta\n1\tx\n', { on: 'id' }, '#id·a / 1·x'],
  ['NumPy’s header', '# id v\n1 2.5\n2 3.5\n', { on: 'id' }, '# id·v / 1·2.5 / 2·3.5'],
  ['escaped quotes', '1,"a \\"b\\", c"\n2,"\\""\n', { on: '1' }, 'col1·col2 / 1·a "b", c / 2·"'],
  ['INTO OUTFILE', '1\ta\\\tb\n2\t"c\\\nd\n3\t\\N\n', { on: '1' }, 'col1·col2 / 1·a\tb / 2·"c\nd / 3·null'],
])('%s is read, and is not left to Hadoop’s own reader', async (_, text, reading, expected) => {
  const table = await readText(text, reading);
  expect([shown(table), table.layout]).toEqual([expected, undefined]);
});

describe('a new guess leaves alone', () => {
  test.each<[string, string, Reading, number]>([
    ['a list of names', 'Ana Ruiz\nBo Chen\n', { on: '1' }, 1],
    ['a named list of addresses', 'home address\n12 Oak\n3 Elm\n', { on: 'home address' }, 1],
    ['addresses that the other file has', '1 Oak\n2 Elm\n', { on: '1', other: 'n,at\n1,1 Oak\n2,9 Ash\n' }, 1],
    ['times', '2024-01-01  10:00\n2024-01-02  11:00\n', { on: '1', other: 'day,v\n2024-01-01,1\n' }, 1],
    ['module names', 'File::Temp\nList::Util\n', { on: '1', other: 'name,v\nFile::Temp,1\n' }, 1],
    ['scopes in a cell', 'std::a::b,1\nstd::c::d,2\n', { on: '1' }, 2],
    ['empty cells', '1,,x\n2,,y\n', { on: '1' }, 3],
    ['empty cells between pipes', '1||x||y\n2|a|x||z\n', { on: '1' }, 5],
    ['a header with a mark above one column', '#id\na|b\nc|d\n', { on: '#id' }, 1],
    ['a header with a mark, and commas in the cells', '#id|v\n1|x, y\n2|z, w\n', { on: '#id' }, 2],
    ['colours', '#fff,1\n#000,2\nred,3\n', { on: '1' }, 2],
    ['paths that end in a backslash', '1,"C:\\a\\",x\n2,D:\\,y\n', { on: '1' }, 3],
    ['escaped quotes between tabs', '1\t"a \\"b\\""\n2\tc\n', { on: '1' }, 2],
    ['a separator after every row', '1,x,\n2,y,\n', { on: '1' }, 3],
  ])('%s', async (_, text, reading, width) => {
    const { columns, rows, hasHeader, form } = await readText(text, reading);
    const written = [...(hasHeader ? [columns] : []), ...rows].map((row) => `${row.join(form.delimiter)}\n`).join('');
    expect([columns.length, written.replaceAll('"', '')]).toEqual([width, text.replaceAll('"', '')]);
  });

  test('any sound CSV, whatever its cells hold', async () => {
    const unit = fc.constantFrom('a', '1', ' ', '  ', '::', '#', '\\', '\\"', '"', ',', '\n', '~~');
    const cell = fc.string({ unit, maxLength: 3 }).map((text) => `v${text}`);
    const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 2, maxLength: 4 }), async (rows) => {
      const input = { path: 'a.csv', header: false };
      const { left } = await openTables(newJoin(input, input), { 'a.csv': stringify(rows) });
      expect((await readAll(left)).rows).toEqual(rows);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('a stray separator in every row', async () => {
    expect((await problemFrom(readText('id,name\n1,Ruiz, Ana\n2,Chen, Bo\n', { on: 'id' }))).id).toBe('longRow');
  });
});

test.each([
  ['7 x\n8 y\n', 'space'],
  ['a||x\nb||y\n', '||'],
])('%j keeps its reading, and the other is offered', async (text, value) => {
  const { findings } = await readText(text, { on: '1', header: false });
  expect(findings).toMatchObject([{ kind: 'delimiter', remedy: { option: 'delimiter', value } }]);
});

test('what INTO OUTFILE writes reads back at every split size', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'N', '\\', '\t', '\n', '\r\n', '\ra', '\0'), maxLength: 3 });
  const rows = fc.array(fc.tuple(fc.constant('k'), fc.option(text), fc.option(text)), { minLength: 1, maxLength: 4 });
  const escaped = (cell) => cell?.replace(/[\\\t\n]/g, '\\$&').replaceAll('\0', '\\0') ?? '\\N';
  const property = fc.asyncProperty(rows, async (written) => {
    const file = written.map((row) => `${row.map(escaped).join('\t')}\n`).join('');
    const input = { path: 'a', delimiter: '\t', quote: 'backslash', header: false } as const;
    const { left } = await openTables(newJoin(input, input), { a: file });
    for (let size = 1; size <= file.length; size++) expect((await readAll(left, size)).rows).toEqual(written);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

describe('an escape that first shows far down', () => {
  async function readLate(first: string) {
    const text = `id,a\n0,${first}\n${lines(30_000, (n) => `${n},x`)}9,"a \\"b\\""\n`;
    const input = { path: scratch({ 'a.csv': text })('a.csv') };
    const { left } = await openTables({ ...newJoin(input, input), on: [{ left: 'id', right: 'id' }] });
    return readAll(left, 50_000);
  }

  test('is read', async () => {
    const { rows, quote } = await readLate('x');
    expect([rows.length, rows.at(-1), quote]).toEqual([30_002, ['9', 'a "b"'], 'backslash']);
  });

  test('stops the join if a backslash above it was taken as text', async () => {
    expect(await problemFrom(readLate('\\N'))).toMatchObject({ id: 'lateEscapes', remedy: { value: 'backslash' } });
  });
});

test.each([
  ['totals', 'id,n\n1,2\n2,3\nTotal:,5\n\n', 4],
  ['totals', 'id,n\n1,2\n2,3\n合计,5\n', 4],
  ['units', 'id,n,t\n,kg,(s)\n1,2,3\n2,3,4\n', 2],
])('a row of %s is kept, and named', async (kind, text, line) => {
  const { rows, findings } = await readText(text, { on: 'id' });
  expect([rows.length, findings[0]]).toMatchObject([3, { kind, place: { line } }]);
});

test('a record with a word for a number, or a name like Total, is no such row', async () => {
  expect(kinds(await readText('id,n\n1,unknown\n2,3\n3,4\nTotal Energies,5\n', { on: 'id' }))).toEqual([]);
});
