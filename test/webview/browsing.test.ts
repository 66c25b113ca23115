import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { newJoin } from '../../src/join/description';
import { lines } from '../lines';
import { scratch } from '../tables/scratch';
import { openInBrowser } from './browserPanel';

let browser;
beforeAll(async () => (browser = await launchBrowser()), 60_000);
afterAll(() => browser.close());

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

/** 3,000 trips of 300 carriers, with no headers. */
async function open() {
  const at = scratch();
  writeFileSync(
    at('trips.csv'),
    lines(3000, (n) => `${n % 300},${(n * 7) % 3000}`),
  );
  writeFileSync(
    at('carriers.csv'),
    lines(300, (n) => `${n},${n === 42 ? 'Ryanair' : `Carrier ${n}`}`),
  );
  const inputs = ['trips.csv', 'carriers.csv'].map((name) => ({ path: at(name), header: false }));
  const saves = [];
  const editor = { saveRows: (rows) => void saves.push(engine.save(rows, at('saved.csv'))) };
  const join = { ...newJoin(...inputs), on: [{ left: '1', right: '1' }] };
  const { page, engine, errors, close } = await openInBrowser(browser, join, { editor });
  onTestFinished(async () => {
    await close();
    expect(errors).toEqual([]);
  });
  return {
    page,
    tab: (name) => page.getByRole('tab', { name }).click(),
    press: (name) => page.getByRole('button', { name, exact: true }).first().click(),
    async choose(name, option) {
      await page.getByRole('combobox', { name }).click();
      await page.getByRole('option', { name: option }).click();
    },
    async saved() {
      await eventually(() => saves.length).toBe(1);
      await saves.pop();
      return readFileSync(at('saved.csv'), 'utf8').split('\n').slice(0, -1);
    },
  };
}

test('the list finds a group by a cell, clears the stage for no hit, and tells nothing under Predict first', async () => {
  const { page, tab, choose } = await open();
  await tab('Groups');
  const rows = () => page.locator('.group-row').allTextContents();
  const search = page.getByRole('textbox', { name: 'Find a key' });
  await search.fill('ryan');
  await eventually(rows).toEqual(['4210 × 110Rcol2Ryanair']);
  await page.getByRole('heading', { name: 'Key 42' }).waitFor();
  await search.fill('nowhere');
  await page.locator('.stage').waitFor({ state: 'detached' });

  await search.fill('');
  await choose('Order of groups', 'By key');
  const keys = async () => (await page.locator('.group-row .key-pill').allTextContents()).slice(0, 3);
  await eventually(keys).toEqual(['0', '1', '2']);
  await choose('Kind of group', 'Many-to-many');
  await eventually(rows).toEqual([]);
  await page.getByRole('checkbox', { name: 'Predict first' }).click();
  await eventually(async () => (await rows()).slice(0, 2)).toEqual(['0??', '1??']);
});

test('both lists keep their places while another tab is open', async () => {
  const { page, tab } = await open();
  const lists = { Groups: page.getByRole('listbox', { name: 'Key groups' }), Result: page.getByRole('grid') };
  const firstInView = (list) => list.locator('.spacer > *').first().getAttribute('id');
  const left = {};
  for (const [name, list] of Object.entries(lists)) {
    await tab(name);
    await list.locator('.spacer > *').nth(5).click();
    await eventually(() => list.getAttribute('aria-activedescendant')).toMatch(/-5$/);
    await list.evaluate((element) => element.scrollTo(0, 4200));
    await eventually(() => firstInView(list)).toMatch(/-1\d\d$/);
    left[name] = await firstInView(list);
  }
  for (const [name, list] of Object.entries(lists)) {
    await tab(name);
    await eventually(() => firstInView(list)).toBe(left[name]);
    await eventually(() => list.evaluate((element) => element.scrollTop)).toBe(4200);
  }
  await page.getByRole('grid').press('ArrowDown');
  await page.getByText('Row 7', { exact: true }).waitFor();
});

test('saving asks whether the rows shown are meant, and writes them in their order under their new names', async () => {
  const { page, tab, press, saved } = await open();
  await tab('Result');
  await press('Columns');
  await page.getByRole('textbox', { name: 'Name for col2 in the result' }).last().fill('airline');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.getByRole('textbox', { name: 'Find in rows' }).fill('ryanair');
  await press('col2');
  await press('col2');
  await page.getByText('10 of 3,000 rows').waitFor();

  await press('Save result');
  await page.getByRole('button', { name: /Save the 10 rows shown.*col2, highest first/ }).click();
  const trips = Array.from({ length: 10 }, (_, n) => `42,${2994 - 300 * n},Ryanair`);
  expect(await saved()).toEqual(['col1,col2,airline', ...trips]);
  await press('Save result');
  await page.getByRole('button', { name: 'Save the whole result, 3,000 rows' }).click();
  expect(await saved()).toHaveLength(3001);
});
