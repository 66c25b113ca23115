import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { newDiff } from '../../src/join/diff/options';
import { project } from '../cli/cogroup';
import { openInBrowser } from '../webview/browserPanel';

const browser = await launchBrowser();
afterAll(() => browser.close());

const FILES = {
  'old.csv': 'id,name,pay\nk1,ana,10\nk2,bo,20\nk3,cy,30\nk5,ed,50\n',
  'new.csv': 'pay,id,name\n20,k2,Bo\n35,k3,cy\n40,k4,di\n50,k5,ed\n',
};

const counts = (page) =>
  page
    .getByRole('group', { name: 'What changed' })
    .innerText()
    .then((text) => text.replace(/\s+/g, ' '));
const marked = (page) => page.locator('.cell.changed').allTextContents();

test('the panel counts and marks the changes, narrows to some, and saves what the command writes', async () => {
  const { at, run } = project(FILES);
  const saves = [];
  const editor = { saveRows: (rows) => void saves.push(rows) };
  const join = newDiff({ path: at('old.csv') }, { path: at('new.csv') });
  const { page, engine, errors, close } = await openInBrowser(browser, join, { editor });
  onTestFinished(async () => void (await close()));
  const button = (name) => page.getByRole('button', { name });
  const saved = async (n: number): Promise<string> => {
    await expect.poll(() => saves.length).toBe(n);
    await engine.save(saves.at(-1), at('saved.csv'));
    return readFileSync(at('saved.csv'), 'utf8');
  };

  await expect
    .poll(() => marked(page), { timeout: 20_000 })
    .toEqual(['bo', 'Bo', '30', '35'].map((cell) => `${cell} (changed)`));
  expect(await counts(page)).toBe('1 added 1 removed 2 changed 1 unchanged');
  expect(await page.getByRole('radiogroup').count()).toBe(0);
  await button('Save result').click();
  expect(await saved(1)).toBe(run('diff', 'old.csv', 'new.csv').stdout);

  await button('pay 1').click();
  await expect.poll(() => marked(page)).toEqual(['30 (changed)', '35 (changed)']);
  await button('Save result').click();
  await button(/2 rows/).click();
  expect(await saved(2)).toBe('_change,id,name,pay\nbefore,k3,cy,30\nafter,k3,cy,35\n');

  await button('1 added').click();
  await expect.poll(() => page.getByRole('gridcell').allTextContents()).toEqual(['added', 'k4', 'di', '40']);
  await button('Ignore columns').click();
  await page.getByRole('checkbox', { name: 'name' }).click();
  await expect.poll(() => counts(page)).toBe('1 added 1 removed 1 changed 2 unchanged');
  expect(errors).toEqual([]);
});

test('a handout has the counts and the marks', async () => {
  const { at, run } = project(FILES);
  run('diff', 'old.csv', 'new.csv', '--on', 'id', '--html', 'page.html');
  const page = await browser.newPage();
  await page.goto(pathToFileURL(at('page.html')).href);
  await page.getByRole('button', { name: '2 changed' }).click();
  await page.getByRole('button', { name: 'name 1' }).click();
  await expect.poll(() => marked(page)).toEqual(['bo (changed)', 'Bo (changed)']);
});
