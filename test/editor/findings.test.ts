import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { choose, controls, textOf, useEditor } from './support';

const workbook = new ExcelJS.Workbook();
workbook.addWorksheet('Old').addRows([
  ['user_id', 'plan'],
  ['u1', 'free'],
]);
workbook
  .addWorksheet('New')
  .addRows([['Plans for May'], ['who', 'plan'], ['u1', 'paid'], ['u2', 'paid'], ['u3', 'free']]);

const editor = useEditor({
  'sales.csv': 'store,amount\n004,10\n007,20\nAB,5\n12,7\nnull,3\n',
  'stores.csv': 'store;city\n4;Lima\n7;Oslo\nab;Pune\n12;Rome\nnull;?\n',
  'days.csv': 'day,sum\n2024-01-15,7\n2024-03-20,9\n',
  'rates.csv': 'day,rate\n2024-01-01,low\n2024-01-15,mid\n2024-03-01,high\n',
  'gbk.csv': Buffer.concat([Buffer.from('user_id,brand\nu1,'), Buffer.from([0xd0, 0xa1, 0xc3, 0xd7])]),
  'ragged.csv': 'user_id,note\nu1,fine\nu2,one,two\nu3,fine\n',
  'plans.xlsx': Buffer.from(await workbook.xlsx.writeBuffer()),
  'events.jsonl.gz': gzipSync('{"user_id":"u1","n":1.50}\n{"user_id":"u2","n":null}\n'),
  'hive/part-m-00000': 'u1\x01a\n',
  'hive/part-m-00001': 'u2\x01b\nu9\x01c\n',
});

test('Findings says why rows were lost, and mends each cause in a click', async () => {
  const panel = await editor.workbench.join('sales.csv', 'stores.csv');
  const { tab, press, hasType, caption } = controls(panel);
  await hasType('Inner 2 rows');
  await tab('Findings');
  await panel.getByText('would match as numbers (“004” and “4”)').waitFor();
  await panel.getByRole('button', { name: '004', exact: true }).first().click();
  await expect.poll(caption).toMatch(/“004”.*drops the record from sales\.csv/);

  await tab('Findings');
  await press('Compare as numbers, so 007 matches 7');
  await hasType('Inner 4 rows');
  await panel.getByRole('button', { name: 'Ignore letter case' }).click();
  await hasType('Inner 5 rows');
  await press('Treat “null” as missing');
  await hasType('Inner 4 rows');
  await panel.getByText('Nothing looks wrong with this join.').waitFor();
  await press('Keep them: left join');
  await panel.getByRole('radio', { name: 'Left 5 rows', checked: true }).waitFor();

  await press('Matching');
  await panel.getByRole('checkbox', { name: 'Compare as numbers, so 007 matches 7', checked: true }).click();
  await hasType('Inner 2 rows');
});

test('the key editor makes a range join, and then an as-of join', async () => {
  const panel = await editor.workbench.join('days.csv', 'rates.csv');
  const { hasType } = controls(panel);
  await choose(panel, 'Left key', 'day');
  await hasType('Inner 1 row');
  await panel.getByRole('button', { name: 'How part 1 of the key compares' }).click();
  await panel.getByRole('button', { name: 'day is at least day' }).click();
  await hasType('Inner 5 rows');
  await panel.getByRole('checkbox', { name: 'Closest only' }).click();
  await hasType('Inner 2 rows');
});

test('a file in another encoding is refused, and read once the encoding is picked', async () => {
  const panel = await editor.workbench.join('gbk.csv', 'users.csv');
  const { tab, hasType, cells } = controls(panel);
  await expect.poll(() => panel.getByRole('alert').innerText()).toBe('gbk.csv:2: these bytes are not UTF-8 text.');
  await expect.poll(() => panel.getByRole('group', { name: 'Preview' }).innerText()).toContain('\ufffd');
  await choose(panel, 'Encoding', 'GB18030');
  await hasType('Inner 1 row');
  await tab('Result');
  await expect.poll(cells).toEqual([['u1', '小米', 'Ana', 'Lima']]);
});

test('over-long rows can be set aside, and saved', async () => {
  const { workbench } = editor;
  const { tab, press, hasType } = controls(await workbench.join('ragged.csv', 'users.csv'));
  await press('Leave such rows out');
  await hasType('Inner 2 rows');
  await tab('Findings');
  await press('Save those rows…');
  const file = await workbench.saveAs('aside.csv');
  await workbench.page.getByRole('tab', { name: 'aside.csv' }).waitFor();
  expect(textOf(file)()).toContain('u2,one,two');
});

test('a workbook’s sheet and header are changed over a preview, and the result saved as a workbook', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('plans.xlsx', 'users.csv');
  const { press, hasType } = controls(panel);
  await hasType('Inner 1 row');
  await press('plans.xlsx');
  await choose(panel, 'Sheet', 'New');
  await expect
    .poll(() => panel.getByRole('group', { name: 'Preview' }).locator('th').allTextContents())
    .toEqual(['who', 'plan']);
  await hasType('Left 3 rows');
  await panel.getByRole('checkbox', { name: 'The first row names the columns' }).click();
  await hasType('Left 5 rows');
  await panel.getByRole('checkbox', { name: 'The first row names the columns' }).click();
  await hasType('Left 3 rows');
  await workbench.page.keyboard.press('Escape');

  await press('Save result');
  const file = await workbench.saveAs('out.xlsx');
  await workbench.page.locator('.notifications-toasts').getByText('Saved out.xlsx').waitFor();
  const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(file)).worksheets;
  expect(sheet.getRow(4).values.slice(1)).toEqual(['u3', 'free', 'Chen', 'Wuhan']);
});

test('a folder of parts joins with gzipped JSON, follows a new part, and is saved as parts', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('hive', 'events.jsonl.gz');
  const { tab, press, hasType, cells } = controls(panel);
  await hasType('Left 3 rows');
  await tab('Result');
  await expect.poll(cells).toEqual([
    ['u1', 'a', '1.50'],
    ['u2', 'b', 'NULL'],
  ]);
  writeFileSync(workbench.path('hive/part-m-00002'), 'u1\x01d\n');
  await hasType('Left 4 rows');

  await press('More actions');
  await press('Save one file for each reducer…');
  const folder = await workbench.saveAs('parts');
  await expect.poll(() => existsSync(folder) && readdirSync(folder).sort()).toEqual(['_SUCCESS', 'part-r-00000']);
  await panel.getByRole('gridcell', { name: 'b', exact: true }).click();
  await press('hive/part-m-00001:1');
  await workbench.page.getByRole('tab', { name: 'part-m-00001' }).waitFor();
});
