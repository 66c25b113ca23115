import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lines } from '../lines';
import { choose, controls, seriousAxeFindings, useEditor } from './support';

// 20,000 trips of 500 carriers. Carrier c7 has every tenth trip, and c495 to c499 are not listed.
const editor = useEditor({
  'trips.csv': `trip,carrier\n${lines(20_000, (n) => `t${n},c${n % 10 === 0 ? 7 : n % 500}`)}`,
  'carriers.csv': `carrier,name\n${lines(495, (n) => `c${n},Carrier ${n}`)}`,
});

async function open(left, right) {
  const panel = await editor.workbench.join(left, right);
  await panel.getByRole('status').waitFor();
  return { panel, ...controls(panel), keyboard: editor.workbench.page.keyboard };
}

test('Flow plays, pauses and scrubs, and the pointer lights a record’s path', async () => {
  const { panel, press, caption } = await open('orders.txt', 'products.txt');
  await press('Play');
  await expect.poll(caption).toMatch(/^The mapper pulls out the key/);
  await press('Pause');
  await panel.getByRole('slider').fill('14');
  await expect.poll(caption).toBe('Key “p01”: “1005” pairs with “kettle”. Row 3 of 3.');

  await panel.locator('.label', { hasText: 'p01,kettle,35' }).locator('text').hover();
  const lit = panel.locator('.record[data-trace=on] .value');
  // In the mapper, in the reducer, and in each of three rows.
  await expect.poll(async () => (await lit.allTextContents()).filter((text) => text === 'kettle').length).toBe(5);
  expect(await lit.allTextContents()).not.toContain('lamp');
});

test('in a large join, Groups finds a key, lists a kind and jumps to the largest', async () => {
  const { panel, tab, press, caption } = await open('trips.csv', 'carriers.csv');
  await expect.poll(caption).toMatch(/^Of 495 records in carriers.csv, 50 have no partner/);
  await panel.getByRole('button', { name: 'Follow records' }).click();
  await panel.getByText(/Showing \d of 500 groups/).waitFor();
  await tab('Groups');
  const keys = () => panel.locator('[role=option] .key-pill').allTextContents();

  await panel.getByRole('textbox', { name: 'Find a key' }).fill('C49');
  await expect.poll(keys).toEqual(['c49', ...Array.from({ length: 10 }, (_, n) => `c49${n}`)]);
  await expect.poll(caption).toContain('“c49”');
  await panel.getByRole('textbox', { name: 'Find a key' }).fill('');
  await choose(panel, 'Kind of group', 'Left only');
  await expect.poll(keys).toEqual(['c495', 'c496', 'c497', 'c498', 'c499']);
  await press('Next group');
  await expect.poll(caption).toContain('“c496”');

  await choose(panel, 'Kind of group', 'All');
  await choose(panel, 'Order of groups', 'By size');
  await expect.poll(caption).toBe('Key “c7”: “t19990” pairs with “Carrier 7”. Row 2,040 of 2,040.');
  await press('Previous step');
  await expect.poll(caption).toContain('Row 2,039 of 2,040');
  await panel.getByRole('slider', { name: 'Scroll Output' }).press('Home');
  await panel.locator('.record.output').first().click();
  await expect.poll(caption).toContain('Row 1 of 2,040');
  await expect
    .poll(() => panel.locator('pre [aria-current=true]').allTextContents())
    .toContainEqual(expect.stringContaining('emit(l, r)'));
  expect((await panel.getByRole('tabpanel', { name: 'Code' }).boundingBox()).height).toBeGreaterThan(250);
  await press('Show its rows');
  await panel.getByText('2,040 of 19,800 rows').waitFor();

  await panel.getByRole('textbox', { name: 'Find in rows' }).fill('t1999');
  await press('Save result');
  await panel.getByRole('button', { name: 'Save the 1 row shown' }).click();
  const file = await editor.workbench.saveAs('shown.csv');
  await editor.workbench.page.getByRole('tab', { name: 'shown.csv' }).waitFor();
  expect(readFileSync(file, 'utf8')).toBe('trip,carrier,name\nt19990,c7,Carrier 7\n');
});

test('Result scrolls to the last row, which leads to its lines and its group', async () => {
  const { workbench } = editor;
  const { panel, tab, press, cells, caption } = await open('trips.csv', 'carriers.csv');
  await tab('Result');
  await panel.getByRole('gridcell').first().waitFor();
  await panel.getByRole('grid').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect.poll(async () => (await cells()).at(-1)).toEqual(['t19599', 'c99', 'Carrier 99']);
  expect((await cells()).length).toBeLessThan(50);
  await panel.getByRole('gridcell', { name: 't19599' }).click();
  await press('trips.csv:19601');
  await workbench.page.locator('.statusbar').getByText('Ln 19601').waitFor();
  await press('Show its group');
  await expect.poll(caption).toContain('“c99”');
});

test('Result filters, orders and chooses columns, and unmatched rows can be saved', async () => {
  const { workbench } = editor;
  const { panel, tab, type, press, cells, keyboard } = await open('logs.csv', 'users.csv');
  await type('Full');
  await tab('Result');
  await choose(panel, 'Kind of row', 'Left only');
  await expect.poll(cells).toEqual([
    ['9:10', 'u7', 'login', 'NULL', 'NULL'],
    ['9:25', '', 'ping', 'NULL', 'NULL'],
  ]);
  await choose(panel, 'Kind of row', 'All rows');
  await choose(panel, 'Order of rows', 'Left-file order');
  await press('Columns');
  for (const name of ['event', 'city', 'time']) await panel.getByRole('checkbox', { name }).click();
  await press('Move name up');
  await keyboard.press('Escape');
  await expect.poll(async () => (await cells()).join(' ')).toBe('Bo,u2 Ana,u1 NULL,u7 Ana,u1 NULL, Dev,u4 Chen,u3');

  await press('More actions');
  await press('Save the unmatched rows of users.csv (1)…');
  const file = await workbench.saveAs('idle.csv');
  await workbench.page.getByRole('tab', { name: 'idle.csv' }).waitFor();
  expect(readFileSync(file, 'utf8')).toBe('user_id,name,city\nu3,Chen,Wuhan\n');
});

test('Compare steps through all six types at once', async () => {
  const { tab, press, caption } = await open('orders.txt', 'products.txt');
  await tab('Compare');
  await expect.poll(caption).toMatch(/^Each line is a row/);
  await press('Next step');
  await expect.poll(caption).toMatch(/inner, left, right and full pair .*; semi emits “1001” alone/);
  for (let group = 0; group < 3; group++) await press('Next group');
  await expect.poll(caption).toBe('Key “p04”: “1004” has no partner. Only left, full and anti keep it.');
});

test('every tab works by keyboard alone', async () => {
  const { panel, caption, cells, keyboard } = await open('users.csv', 'logs.csv');
  const tabTo = async (role, name, key = 'Tab') => {
    const target = panel.getByRole(role, { name }).first();
    for (let presses = 0; !(await target.evaluate((element) => element.matches(':focus'))); presses++) {
      expect(presses).toBeLessThan(40);
      await keyboard.press(key);
    }
  };
  const nextTab = async (from) => {
    await tabTo('tab', from, 'Shift+Tab');
    await keyboard.press('ArrowRight');
  };

  await tabTo('radio', 'Inner');
  await keyboard.press('ArrowRight');
  await panel.getByRole('radio', { name: 'Left', checked: true }).waitFor();
  await tabTo('img', 'Flow picture');
  await keyboard.press('Space');
  await panel.getByRole('button', { name: 'Pause' }).waitFor();
  await keyboard.press('Space');
  await keyboard.press('Shift+ArrowRight');
  await keyboard.press('ArrowRight');
  await expect.poll(caption).toMatch(/^Key “u1”: .* 1 from users.csv and 2 from logs.csv/);

  await nextTab('Flow');
  await tabTo('listbox', 'Key groups');
  await keyboard.press('ArrowDown');
  await keyboard.press('ArrowDown');
  await expect.poll(caption).toMatch(/“u3”.*a left join pairs it with NULL/);

  await nextTab('Groups');
  await tabTo('img', 'Compare picture');
  await keyboard.press('ArrowLeft');
  await expect.poll(caption).toMatch(/^Key “u2”: inner, left/);

  await nextTab('Compare');
  await expect.poll(async () => (await cells()).length).toBe(5);
  await tabTo('grid', 'Result rows');
  await keyboard.press('End');
  await keyboard.press('Enter');
  await expect.poll(caption).toContain('“u4”');
});

test('panels keep their own joins, side by side, hidden and through a reload', async () => {
  const { workbench } = editor;
  const { type, tab, press, caption, hasType } = await open('users.csv', 'logs.csv');
  await type('Right');
  await tab('Groups');
  await press('Next group');
  await expect.poll(caption).toContain('“u2”');
  await workbench.join('orders.txt', 'products.txt');
  await hasType('Inner 5 rows');

  const isAsItWasLeft = async () => {
    await workbench.page.getByRole('tab', { name: 'users.csv ⋈ logs.csv' }).click();
    await workbench.panel.getByRole('radio', { name: 'Right 6 rows', checked: true }).waitFor();
    await workbench.panel.getByRole('tab', { name: 'Groups', selected: true }).waitFor();
    await expect.poll(caption).toContain('“u2”');
  };
  await isAsItWasLeft();
  await workbench.reload();
  await isAsItWasLeft();
});

test.each(['Light Modern', 'Dark High Contrast', 'Light High Contrast', 'Dark Modern'])(
  'axe finds nothing serious in %s',
  async (theme) => {
    await editor.workbench.setTheme(theme);
    const { panel, tab, type, press, keyboard } = await open('users.csv', 'logs.csv');
    await type('Left');
    await press('Next group');
    for (const name of ['Flow', 'Groups', 'Compare', 'Result', 'Findings']) {
      await tab(name);
      await panel.getByRole('tabpanel', { name }).locator('.record, .grid-row, .finding').first().waitFor();
      expect(await seriousAxeFindings(panel), name).toEqual([]);
    }
    for (const name of ['Columns', 'Suggested keys', 'Matching', 'users.csv', 'More actions']) {
      await tab('Result');
      await press(name);
      expect(await seriousAxeFindings(panel), name).toEqual([]);
      await keyboard.press('Escape');
    }
  },
);
