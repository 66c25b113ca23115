import { existsSync, readFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/paths';
import { choose, controls, textOf, useEditor } from './support';

const HOSTILE = '<img src=x onerror=alert(1)>';
// Windows allows no angle brackets in a name.
const HOSTILE_FILE = process.platform === 'win32' ? "&lt;img'.csv" : `${HOSTILE}.csv`;

const editor = useEditor({
  'broken.csv': 'user_id,note\nu1,fine\nu2,"open\n',
  'rain.csv': 'city,year,rain\nLima,2023,6\nLima,2024,9\nOslo,2023,760\n',
  'sun.csv': 'city,year,sun\nLima,2023,1230\nOslo,2024,1700\n',
  'typing.csv': 'user_id,plan\nu1,free\n',
  [HOSTILE_FILE]: `user_id,${HOSTILE}!\nu1,${HOSTILE}\n${HOSTILE},</script>\n`,
});

const ENDINGS = {
  Inner: ['4 rows', /drops the record from users/, /drops the record from logs/],
  Left: ['5 rows', /pairs it with NULL/, /drops the record from logs/],
  Right: ['6 rows', /drops the record from users/, /pairs it with NULL/],
  Full: ['7 rows', /pairs it with NULL/, /pairs it with NULL/],
  Semi: ['3 rows', /drops the record from users/, /drops the record from logs/],
  Anti: ['1 row', /anti join emits it/, /drops the record from logs/],
};

test('right-click, step through every group under each type, and save', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('users.csv', 'logs.csv');
  const { press, type, hasType, caption } = controls(panel);

  for (const [name, [rows, leftOnly, rightOnly]] of Object.entries(ENDINGS)) {
    await hasType(`${name} ${rows}`);
    await type(name);
    await panel.getByRole('slider').fill('0');
    for (const key of ['“u1”', '“u2”', '“u3”', '“u4”', '“u7”', 'no key']) {
      await press('Next group');
      await expect.poll(caption).toContain(key);
      const ending = { '“u3”': leftOnly, '“u7”': rightOnly }[key];
      if (!ending) continue;
      await press('Next step');
      await press('Next step');
      await expect.poll(caption).toMatch(ending);
    }
    await press('Previous group');
    await expect.poll(caption).toContain('“u7”');
  }

  await type('Left');
  await press('Save result');
  const saved = await workbench.saveAs('left.tsv');
  await workbench.page.getByRole('tab', { name: 'left.tsv' }).waitFor();
  expect(readFileSync(saved, 'utf8').replaceAll('\t', '|')).toBe(
    'user_id|name|city|time|event\nu1|Ana|Lima|9:05|login\nu1|Ana|Lima|9:20|search\nu2|Bo|Oslo|9:00|login\nu3|Chen|Wuhan||\nu4|Dev|Pune|9:30|login\n',
  );
});

test('two selected files skip the question, and the sides can be swapped', async () => {
  const { workbench } = editor;
  await workbench.file('products.txt').click();
  await workbench.file('orders.txt').click({ modifiers: ['ControlOrMeta'] });
  await workbench.rightClick('orders.txt');
  const { press, hasType, caption } = controls(workbench.panel);
  await hasType('Semi 5 rows');
  await press('Swap sides');
  await hasType('Semi 2 rows');
  await expect.poll(caption).toMatch(/^products\.txt has 3 records/);
  await workbench.page.getByRole('tab', { name: 'products.txt ⋈ orders.txt' }).waitFor();
});

test('the key, its parts and the reducers are changed in the panel', async () => {
  const panel = await editor.workbench.join('rain.csv', 'sun.csv');
  const { press, hasType, button } = controls(panel);
  await button('Add a column to the key').waitFor();
  if (await button('Remove column 2 of the key').isVisible()) await press('Remove column 2 of the key');
  await choose(panel, 'Left key', 'year');
  await choose(panel, 'Right key', 'sun');
  await hasType('Inner 0 rows');
  await choose(panel, 'Right key', 'year');
  await hasType('Inner 3 rows');
  await press('Add a column to the key');
  await hasType('Inner 1 row');
  await choose(panel, 'Reducers', '3');
  await panel.locator('text', { hasText: 'part-r-00002' }).waitFor();
});

test('the palette offers open files first, and unsaved text is joined as it is typed', async () => {
  const { workbench } = editor;
  const { page } = workbench;
  await workbench.file('typing.csv').dblclick();
  await page.locator('.view-lines').getByText('free').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('u2,paid\n');
  await workbench.command('Cogroup: Join with…');
  await expect.poll(() => page.locator('.quick-input-list .label-name').first().innerText()).toBe('typing.csv');
  await page.keyboard.press('Enter');
  await page.getByPlaceholder('Join typing.csv with…').waitFor();
  await workbench.pick('users.csv');

  const { press, hasType, caption } = controls(workbench.panel);
  await hasType('Inner 2 rows');
  await press('Next group');
  await press('Next group');
  await workbench.panel.locator('.record.clickable', { hasText: 'paid' }).last().click();
  await page.locator('.view-lines').getByText('paid').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('u2,trial');
  await expect.poll(caption).toBe('Reducer 0 receives key “u2” and an iterator of 3 values, in no promised order.');
  expect(textOf(workbench.path('typing.csv'))()).toBe('user_id,plan\nu1,free\n');
});

test('the editor’s title has the command, and an input is never saved over', async () => {
  const { workbench } = editor;
  const before = textOf(workbench.path('logs.csv'))();
  await workbench.file('users.csv').click();
  await workbench.page.locator('.editor-actions').getByRole('button', { name: 'Join with…' }).click();
  await workbench.pick('logs.csv');
  const { press, hasType } = controls(workbench.panel);
  await hasType('Inner 4 rows');
  await press('Save result');
  await workbench.saveAs('logs.csv');
  await workbench.page.getByText('already exists').waitFor();
  await workbench.page.keyboard.press('Enter');
  await workbench.page.locator('.notifications-toasts').getByText('is an input of this join').waitFor();
  expect(textOf(workbench.path('logs.csv'))()).toBe(before);
});

test('bad input names the file, the line and the cause, and leads there', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('broken.csv', 'users.csv');
  await expect
    .poll(() => panel.getByRole('alert').innerText())
    .toBe('broken.csv:3: a quote opens here and never closes.');
  expect(await controls(panel).button('Save result').isDisabled()).toBe(true);
  await controls(panel).press('Go to line 3');
  await workbench.page.locator('.statusbar').getByText('Ln 3').waitFor();
  await controls(panel).press('Read quotes as ordinary text');
  await controls(panel).hasType('Inner 2 rows');
});

test('markup in a cell, a column name or a file name stays text', async () => {
  const panel = await editor.workbench.join(HOSTILE_FILE, 'users.csv');
  const { tab, type, hasType, cells } = controls(panel);
  await hasType('Left 2 rows');
  await type('Left');
  for (const name of ['Findings', 'Flow', 'Groups', 'Compare', 'Result']) {
    await tab(name);
    await expect.poll(() => panel.getByRole('tabpanel', { name }).textContent()).toContain('<img src=x');
    expect(await panel.locator('img').count()).toBe(0);
  }
  await expect.poll(cells).toContainEqual([HOSTILE, '</script>', 'NULL', 'NULL']);
  expect(await panel.locator('.file').first().innerText()).toContain(HOSTILE_FILE);
});

test('a join is saved, opened again, run from a terminal and copied as a command', async () => {
  const { workbench } = editor;
  const { press, type, hasType, tab } = controls(await workbench.join('users.csv', 'logs.csv'));
  await hasType('Anti 1 row');
  await type('Anti');
  await press('More actions');
  await press('Save join…');
  const file = await workbench.saveAs('idle.join.json');
  await expect.poll(() => existsSync(file)).toBe(true);
  expect(JSON.parse(textOf(file)())).toMatchObject({ version: 1, left: { path: 'users.csv' }, type: 'anti' });
  const run = spawnSync(process.execPath, [path.join(ROOT, 'dist', 'cli.js'), 'run', file], { encoding: 'utf8' });
  expect(run.stdout).toBe('user_id,name,city\nu3,Chen,Wuhan\n');

  await workbench.command('View: Close Editor');
  await workbench.file('idle.join.json').click();
  await workbench.panel.getByRole('radio', { name: 'Anti 1 row', checked: true }).waitFor();
  await press('More actions');
  await press('Copy command line');
  const clipboard = () => workbench.page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard).toMatch(/^cogroup join .*users\.csv.* --on user_id --type anti$/);
  await tab('Groups');
  await tab('SQL');
  await press('Copy SQL');
  await expect.poll(clipboard).toContain('WHERE NOT EXISTS');
});

test.each([
  ['Orders and products', 'Inner 5 rows'],
  ['Users and logs', 'Full 7 rows'],
])('Open Sample opens %s, with two reducers', async (sample, chosen) => {
  const { workbench } = editor;
  await workbench.command('Cogroup: Open Sample');
  await workbench.pick(sample);
  await workbench.panel.getByRole('radio', { name: chosen, checked: true }).waitFor();
  await expect
    .poll(() => workbench.panel.locator('text', { hasText: /^reducer \d$/ }).allTextContents())
    .toEqual(['reducer 0', 'reducer 1']);
});
