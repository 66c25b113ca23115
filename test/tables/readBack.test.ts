import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outputDelimiterOf, outputFormatOf } from '../../src/join/inputs/formats';
import { project, INNER } from '../cli/cogroup';
import { on, saveAs } from '../engine/joining';
import { readPath } from './reading';

const KINDS_OF_COLUMN = [
  ['0', '-12', '123456789012345'],
  ['10.50', '-0.05', '1234567.00'],
  ['1.0', '2.25', '3', '0.0000001', '0.123456789012345'],
  ['007', '1', '-0', '1e5', '1234567890123456789', '+1'],
  ['2024-01-31', '9999-12-31', '1900-03-01', '1899-12-31'],
  ['2024-01-31 10:00', '2024-01-31T00:00:00', '2024-02-29 23:59:59.990', '2024-01-31'],
  ['2024-01-31T10:00:00Z', '2024-01-31T10:00:00.5Z'],
  ['00:00:00', '23:59:59.999'],
  ['TRUE', 'FALSE', 'true'],
  [' ', '\t', ' a ', '=1+1', 'a\r\nb', '\r', '"', '_x000D_', '\x02', '<&>', '小米😀', 'col1'],
  [' '],
];
const column = fc.constantFrom(...KINDS_OF_COLUMN).chain((values) => fc.subarray(values));
const tables = fc.array(column, { minLength: 1, maxLength: 3 }).chain((columns) => {
  const row = fc.tuple(...columns.map((values) => fc.constantFrom('', ...values)));
  return fc.record({ width: fc.constant(columns.length), rows: fc.array(row, { maxLength: 4 }) });
});

/** An anti join that keeps every row, and leaves out its key. */
function save(name: string, names: string[], rows: string[][], header: boolean): Promise<string> {
  const text = [['id', ...names], ...rows.map((row) => ['k', ...row])]
    .map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',')}\n`)
    .join('');
  return saveAs(name, text, 'id\n', {
    left: { path: 'left.csv', header },
    right: { path: 'right.csv', header },
    on: on('1'),
    // With no header, the two first lines match and are left out.
    type: 'anti',
    order: 'left',
    select: names.map((_, at) => ({ side: 'left', column: String(at + 2) })),
  });
}

test.each([
  ['out.json', true],
  ['out.jsonl', true],
  ['out.jsonl.gz', true],
  ['out.pq', true],
  ['out.xlsx', true],
  ['out.xlsx', false],
  ['out.csv.gz', true],
  ['out.tsv', true],
])('%s reads back with the same rows (header: %s)', async (name, header) => {
  const property = fc.asyncProperty(tables, async ({ width, rows }) => {
    const names = ['a', 'b', 'c'].slice(0, width);
    const key = name.endsWith('xlsx') ? undefined : 'a';
    const table = await readPath(await save(name, names, rows, header), { on: key });
    expect(table.rows.map((row) => row.map((cell) => cell ?? ''))).toEqual(rows);
    expect(table.hasHeader).toBe(header);
    if (rows.length > 0 || !name.includes('json')) expect(table.columns).toHaveLength(width);
  });
  const examples = [[], [['', '']], [[' ', '']]].map((rows): [{ width: number; rows: string[][] }] => [
    { width: 2, rows },
  ]);
  await fc.assert(property, { seed: 1, numRuns: name.endsWith('xlsx') ? 50 : 15, examples });
});

test.each([
  ['a.PQ', 'parquet'],
  ['a.tsv.gz', 'tsv'],
  ['a.ndjson.GZ', 'jsonl'],
  ['a.gz', 'csv'],
  ...['sqlite', 'db', 'arrow', 'feather', 'xml', 'db.gz', 'tar.gz', 'parquet.gz', 'xlsx.gz', 'csv.zst'].map(
    (extension) => [`a.${extension}`, undefined],
  ),
])('%s is written as %s', (file, format) => expect(outputFormatOf(file!)).toBe(format));

test('a name chooses the separator', () => {
  expect(['a.psv', 'a.tab.gz', 'a.txt'].map(outputDelimiterOf)).toEqual(['|', '\t', ',']);
});

test('a name with .gz gets gzip, and one that promises a database gets nothing', () => {
  const { join, at, list } = project();
  expect(join('--on user -o out.csv.gz').status).toBe(0);
  expect(gunzipSync(readFileSync(at('out.csv.gz'))).toString()).toBe(INNER);
  expect(join('--on user -o out.sqlite')).toMatchObject({ status: 1, stderr: expect.stringContaining('.parquet') });
  expect(join('--on user --rejects out.xlsx').stderr).toContain('saved as CSV');
  expect(list()).toEqual(['a.csv', 'b.csv', 'out.csv.gz']);
});
