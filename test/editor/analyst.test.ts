import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/paths';
import { lines } from '../lines';
import { choose, controls, textOf, useEditor } from './support';

const workbook = new ExcelJS.Workbook();
workbook.addWorksheet('Cover');
workbook.addWorksheet('By id').addRows([
  ['user_id', 'plan'],
  ['u1', 'free'],
  ['u2', 'paid'],
]);
// Its user_id is who entered the row.
workbook.addWorksheet('By city').addRows([
  ['user_id', 'city'],
  ['x9', 'Lima'],
  ['x9', 'Oslo'],
  ['x9', 'Pune'],
]);

const CAFES = Buffer.from('user_id,café\nu1,crème\n', 'latin1');
const in1252 = (file) =>
  JSON.stringify({
    version: 1,
    left: { path: file, encoding: 'windows-1252' },
    right: { path: 'users.csv' },
    on: [{ left: 'user_id', right: 'user_id' }],
  });

const editor = useEditor({
  'cafes.csv': CAFES,
  'cafes.join.json': in1252('cafes.csv'),
  'garbled.csv': CAFES,
  'garbled.join.json': in1252('garbled.csv'),
  'lines.csv': `item,qty\n${lines(300, (n) => `${String(n + 1).padStart(5, '0')},${1 + (n % 5)}`)}`,
  'items.csv': `id,name\n${lines(300, (n) => `${n + 1},item ${n}`)}`,
  'budget.csv': 'user_id,"Budget, EUR",1,2,3\nu1,100,a,b,c\n',
  'book.xlsx': Buffer.from(await workbook.xlsx.writeBuffer()),
  'wins.csv': 'year,won\n1990,a\n1990,b\n1991,c\n1991,d\n',
  'losses.csv': 'year,lost\n1990,e\n1990,f\n1991,g\n1991,h\n',
  'scores.csv': 'user_id,score\nu1,7\n',
  'april.csv': 'item,price\ntea,4\ncup,6\n',
  'april2.csv': 'price,item\n7,cup\n4,tea\n',
});

async function typeAtEnd(visible, text) {
  const { page } = editor.workbench;
  await page.locator('.view-lines').getByText(visible).click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(text);
}

test('a line link opens a file in the join’s encoding, and saving it keeps its accents', async () => {
  const { workbench } = editor;
  await workbench.file('cafes.join.json').click();
  const { tab, press, cells } = controls(workbench.panel);
  await tab('Result');
  await press('cafes.csv:2');
  await typeAtEnd('crème', 'u2,thé');
  await expect.poll(async () => (await cells()).map((row) => row[1])).toEqual(['crème', 'thé']);
  await workbench.page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => readFileSync(workbench.path('cafes.csv'), 'latin1')).toBe('user_id,café\nu1,crème\nu2,thé');
});

test('the text of an editor that misread its file is never joined', async () => {
  const { workbench } = editor;
  await workbench.file('garbled.csv').dblclick();
  await typeAtEnd('u1,cr', 'u2,tea');
  await workbench.file('garbled.join.json').click();
  await workbench.panel.getByText('reads it as utf8, but the join reads it as windows1252').waitFor();
  await choose(workbench.panel, 'Encoding', 'UTF-8');
  await workbench.panel.getByText('could not read all of it as utf8').waitFor();
});

test('padded ids are joined as numbers and never to a quantity, and a doubtful key is asked about', async () => {
  const panel = await editor.workbench.join('lines.csv', 'items.csv');
  const { hasType, press } = controls(panel);
  await hasType('Full 300 rows');
  await press('Suggested keys');
  await panel.locator('[aria-current=true]', { hasText: /^item = idCompare as numbers, so 007 matches 7/ }).waitFor();

  await editor.workbench.join('wins.csv', 'losses.csv');
  await panel.getByRole('heading', { name: 'Choose a key' }).waitFor();
  await panel.getByRole('button', { name: /^year = year/ }).click();
  await hasType('Inner 8 rows');
});

test('chosen columns show both keys when they are kept apart, and follow a change of key', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('users.csv', 'logs.csv');
  const { type, tab, press, cells, hasType } = controls(panel);
  const headers = () => panel.getByRole('columnheader').allTextContents();
  await hasType('Full 7 rows');
  await type('Full');
  await tab('Result');
  await press('Columns');
  await press('Move name up');
  await panel.getByRole('checkbox', { name: 'Keep the key columns' }).click();
  await expect.poll(cells).toContainEqual(['NULL', 'NULL', 'NULL', '9:10', 'u7', 'login']);
  await panel.getByRole('checkbox', { name: 'Keep the key columns' }).click();
  await expect.poll(cells).toContainEqual(['NULL', 'u7', 'NULL', '9:10', 'login']);
  await workbench.page.keyboard.press('Escape');
  await choose(panel, 'Right key', 'event');
  await expect.poll(async () => (await headers()).slice(-2).join()).toMatch(/time,.*user_id_right/);
});

test('the copied command gives the panel’s rows, whatever the columns are called, and runs twice', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('budget.csv', 'users.csv');
  const { tab, press, cells } = controls(panel);
  await tab('Result');
  await press('Columns');
  await panel.getByRole('checkbox', { name: '3', exact: true }).click();
  await workbench.page.keyboard.press('Escape');
  await expect.poll(cells).toEqual([['u1', '100', 'a', 'b', 'Ana', 'Lima']]);
  await press('More actions');
  await press('Copy command line');
  const clipboard = () => workbench.page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard).toMatch(/^cogroup join .*budget/);
  const command = (await clipboard()).replace('cogroup', `node "${path.join(ROOT, 'dist', 'cli.js')}"`);
  const shell = process.platform === 'win32' ? 'powershell' : 'sh';
  const run = () => spawnSync(command, { shell, cwd: workbench.path('.'), encoding: 'utf8' }).stdout;
  expect([run(), run()]).toEqual(Array(2).fill('user_id,"Budget, EUR",1,2,name,city\nu1,100,a,b,Ana,Lima\n'));
});

test('a workbook opens on its first sheet with data, and another sheet gets a fresh guess', async () => {
  const panel = await editor.workbench.join('book.xlsx', 'users.csv');
  const { press, hasType } = controls(panel);
  await hasType('Inner 2 rows');
  await panel.getByText('guessed').waitFor();
  await press('book.xlsx');
  await choose(panel, 'Sheet', 'By city');
  await hasType('Inner 3 rows');

  await panel.getByRole('textbox', { name: 'Lines to skip' }).fill('99');
  await editor.workbench.page.keyboard.press('Enter');
  await expect.poll(() => panel.getByRole('alert').innerText()).toMatch(/99/);
});

test('skipping every line is named as the cause', async () => {
  const panel = await editor.workbench.join('users.csv', 'logs.csv');
  const { press, hasType } = controls(panel);
  await hasType('Inner 4 rows');
  await press('users.csv');
  await panel.getByRole('textbox', { name: 'Lines to skip' }).fill('99');
  await editor.workbench.page.keyboard.press('Enter');
  await expect.poll(() => panel.getByRole('alert').innerText()).toMatch(/99/);
});

test('columns of text are given types on request, and a file’s name stays text in a notification', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('scores.csv', 'users.csv');
  const { tab, press } = controls(panel);
  await tab('Result');
  await press('Columns');
  await panel.getByRole('checkbox', { name: 'Save numbers as numbers' }).click();
  await workbench.page.keyboard.press('Escape');
  await press('Save result');
  const file = await workbench.saveAs('typed.jsonl');
  await workbench.page.getByRole('tab', { name: 'typed.jsonl' }).waitFor();
  expect(JSON.parse(textOf(file)()).score).toBe(7);

  await press('Save result');
  await workbench.saveAs('a\u202eb.xlsx');
  await workbench.page.locator('.notifications-toasts').getByText('Saved a\\u202eb.xlsx').waitFor();
});

test('Compare with… opens on what changed', async () => {
  const { workbench } = editor;
  await workbench.rightClick('april.csv', 'Compare with…');
  await workbench.pick('april2.csv');
  await controls(workbench.panel).button('1 changed').waitFor();
  await expect.poll(() => workbench.panel.locator('.cell.changed').count()).toBe(2);
});
