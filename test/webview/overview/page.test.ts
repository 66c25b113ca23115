import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../../../scripts/editor/browser';
import { newJoin } from '../../../src/join/description';
import { lines } from '../../lines';
import { openInBrowser } from '../browserPanel';

const folder = mkdtempSync(path.join(tmpdir(), 'cogroup-'));
const input = (name, text) => {
  writeFileSync(path.join(folder, name), text);
  return { path: path.join(folder, name) };
};
// Carrier c7 has every third trip, and c45 to c49 are not listed.
const join = {
  ...newJoin(
    input('trips.csv', `trip,carrier\n${lines(900, (n) => `t${n},c${n % 3 === 0 ? 7 : n % 50}`)}`),
    input('carriers.csv', `carrier,name\n${lines(45, (n) => `c${n},<b>Carrier ${n}`)}`),
  ),
  on: [{ left: 'carrier', right: 'carrier' }],
  reducers: 3,
};

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

test('a large join opens on its whole data, which exports, and leads by keyboard to a group', async () => {
  const saved = {};
  const editor = { saveImage: (format, base64) => void (saved[format] = Buffer.from(base64, 'base64')) };
  const { page, errors, close } = await openInBrowser(browser, join, { editor, reducedMotion: 'reduce' });
  const button = (name) => page.getByRole('button', { name });
  const says = (text) => page.getByRole('status', { name: 'Current step' }).getByText(text).waitFor();
  await says('One key, “c7”, has 33% of the records');
  await button(/^<b>Carrier 7, key c7/).waitFor();
  await page.getByRole('radio', { name: 'Left' }).click();
  await says('The left join makes 900 rows and drops nothing.');

  for (const format of ['svg', 'png']) {
    await button('More actions').click();
    await button(`as ${format.toUpperCase()}`).click();
    await expect.poll(() => saved[format], { timeout: 30_000 }).toBeDefined();
  }
  expect(String(saved.svg)).toContain('&lt;b&gt;Carrier 7');
  expect(String(saved.svg)).toContain('900 rows and drops nothing');
  expect(String(saved.svg)).not.toMatch(/class=|var\(/);
  expect(PNG.sync.read(saved.png).width).toBe(3 * 1280);

  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await button(/^reducer 0/).focus();
  await press('ArrowDown', 'Enter');
  await says('Showing reducer 1.');
  await press('Escape');
  await button(/^reducer 2/).waitFor();
  await press('ArrowRight');
  const [key] = /\bc\d+/.exec(await page.locator('.spots :focus').getAttribute('aria-label'));
  await press('Enter');
  await page.getByRole('tabpanel', { name: 'Groups' }).getByRole('option', { selected: true }).getByText(key).waitFor();

  await page.getByRole('tab', { name: 'Flow' }).click();
  await button('Follow records').click();
  await button('Next step').waitFor();
  expect(errors).toEqual([]);
  await close();
});
