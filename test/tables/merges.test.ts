import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { read, type Reading } from './reading';

async function workbook(rows: ExcelJS.CellValue[][], merges = ''): Promise<Buffer> {
  const book = new ExcelJS.Workbook();
  const sheet = book.addWorksheet('S');
  sheet.addRows(rows);
  for (const range of merges.split(' ').filter(Boolean)) sheet.mergeCells(range);
  return Buffer.from(await book.xlsx.writeBuffer());
}

const grid = (text: string) =>
  text.split(' / ').map((row) => row.split(',').map((cell) => (/^\d+$/.test(cell) ? Number(cell) : cell || null)));
const shown = ({ columns, rows }) => [columns, ...rows].join(' / ');

test.each<[string, string, string, Reading, string]>([
  ['a value merged down', 'k,v / a,1 / ,2 / b,3', 'A2:A3', {}, 'k,v / a,1 / a,2 / b,3'],
  ['the same with no header', '7,1 / ,2 / 8,3', 'A1:A2', {}, 'col1,col2 / 7,1 / 7,2 / 8,3'],
  ['names merged down beside a heading', 'k,2024, / ,Q1,Q2 / a,1,2', 'A1:A2 B1:C1', {}, 'k,2024 Q1,2024 Q2 / a,1,2'],
  ['names above blanks', 'k,Sales, / ,Q1,Q2 / a,1,2', 'B1:C1', { on: 'k' }, 'k,Sales Q1,Sales Q2 / a,1,2'],
  [
    'a title and a heading',
    'Report / ,Sales, / k,Q1,Q2 / a,1,2',
    'A1:C1 B2:C2',
    { on: 'k' },
    'k,Sales Q1,Sales Q2 / a,1,2',
  ],
  [
    'three levels, past a margin',
    ',k,Y,,, / ,,H1,,H2, / ,,a,b,a,b / ,x,1,2,3,4',
    'B1:B3 C1:F1 C2:D2 E2:F2',
    { on: 'k' },
    'k,Y H1 a,Y H1 b,Y H2 a,Y H2 b / x,1,2,3,4',
  ],
  [
    'a key under a heading',
    'Shop,,Sales, / id,city,Q1,Q2 / 1,x,2,3',
    'A1:B1 C1:D1',
    { on: 'id' },
    'id,Shop city,Sales Q1,Sales Q2 / 1,x,2,3',
  ],
  ['a merged title alone', 'Report / k,v,w / a,1,2', 'A1:C1', { on: 'k' }, 'k,v,w / a,1,2'],
  [
    'a wide cell in the only header',
    'k,Name, / 1,Ana,Ruiz / 2,Bo,Chen',
    'B1:C1',
    { on: 'k' },
    'k,Name,col3 / 1,Ana,Ruiz / 2,Bo,Chen',
  ],
])('%s', async (_, cells, merges, reading, expected) => {
  const table = await read({ 'a.xlsx': await workbook(grid(cells), merges) }, reading);
  expect([shown(table), table.blankRows]).toEqual([expected, 0]);
  expect(table.firstRows).toEqual(table.rows);
});

test('a formula that was never calculated, and a row of totals, are findings', async () => {
  const rows = [
    ['k', 'v'],
    ['a', { formula: '1+1', result: 2 }],
    ['b', { formula: 'B2' }],
    ['Total', 2],
  ];
  const { findings } = await read({ 'a.xlsx': await workbook(rows) }, { on: 'k' });
  expect(findings).toMatchObject([
    { kind: 'formulas', count: 1, message: { args: { cell: 'B3' } } },
    { kind: 'totals', place: { line: 4 } },
  ]);
});

test('workbooks in a folder are lined up by name', async () => {
  const files = { 't/a.xlsx': await workbook(grid('k,v / a,1')), 't/b.xlsx': await workbook(grid('w,k / 2,b')) };
  const table = await read(files, { on: 'k' });
  expect([shown(table), table.parts]).toEqual(['k,v,w / a,1, / b,,2', ['a.xlsx', 'b.xlsx']]);
});
