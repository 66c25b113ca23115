import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { LESSONS, ROOT } from '../../scripts/paths';
import { lines } from '../lines';
import { choose, controls, seriousAxeFindings } from './support';

const scratch = mkdtempSync(path.join(tmpdir(), 'cogroup-'));
let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Exports with the CLI, and opens the page from disk with the network off. */
async function exported(args, options = {}) {
  const file = path.join(scratch, 'page.html');
  const cli = spawnSync(process.execPath, [path.join(ROOT, 'dist', 'cli.js'), ...args, '--html', file, '--force'], {
    cwd: scratch,
    encoding: 'utf8',
  });
  expect(cli.status, cli.stderr).toBe(0);
  const page = await browser.newPage({ offline: true, locale: 'en-GB', ...options });
  const trouble = [];
  page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()));
  page.on('console', (entry) => entry.type() === 'error' && trouble.push(entry.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(pathToFileURL(file).href);
  return { page, ...controls(page), said: cli.stderr, bytes: statSync(file).size };
}

const LESSON = ['run', path.join(LESSONS, '2-outer-joins', '2-outer-joins.join.json')];

test('a lesson’s page plays to its end, with its notes and all six types', async () => {
  const { page, press, type, tab, hasType, caption, cells, bytes } = await exported(LESSON);
  expect(bytes).toBeLessThan(1_000_000);
  await choose(page, 'Speed', '4×');
  await press('Play');
  await expect.poll(caption, { timeout: 60_000 }).toMatch(/^Done/);
  expect(await page.getByRole('complementary').innerText()).toMatch(/^The four types differ.*Open Compare/);

  await tab('Result');
  for (const [name, rows] of Object.entries({ Inner: 3, Left: 4, Right: 4, Full: 5, Semi: 2, Anti: 1 })) {
    await hasType(`${name} ${rows} ${rows === 1 ? 'row' : 'rows'}`);
    await type(name);
    await expect.poll(async () => (await cells()).length).toBe(rows);
  }
  expect(await cells()).toEqual([['u3', 'Chen']]);
});

test('a chain’s page has each of its steps', async () => {
  const { page, hasType } = await exported(['run', path.join(LESSONS, '12-three-tables', '12-three-tables.join.json')]);
  await hasType('Inner 2 rows');
  await page.getByRole('button', { name: /items\.csv/ }).click();
  await hasType('Inner 3 rows');
});

test('the page opens in the reader’s language, can be switched, and asks for predictions', async () => {
  const { page, press } = await exported(LESSON, { locale: 'zh-CN' });
  await page.getByRole('heading', { name: '2. 内连接、左外连接、右外连接与全外连接' }).waitFor();
  await choose(page, '语言', '繁體中文');
  await page.getByRole('tab', { name: '分組' }).waitFor();
  await choose(page, '語言', 'English');
  await page.getByRole('checkbox', { name: 'Predict first' }).click();
  await press('Next group');
  await page.getByRole('textbox', { name: /How many rows/ }).fill('1');
  await press('Check');
  await page.getByText('1 of 1 right').waitFor();
});

test('on a phone the page fits, steps by touch, and asks for nothing that it cannot do', async () => {
  const lesson = ['run', path.join(LESSONS, '5-partitioning', '5-partitioning.join.json')];
  const phone = { viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true, reducedMotion: 'reduce' };
  const { page, button, caption } = await exported(lesson, phone);
  const rightmost = () =>
    page
      .locator('.settings, .narration, button, vscode-button, vscode-dropdown, .types label')
      .evaluateAll((all) => Math.max(...all.map((each) => each.getBoundingClientRect().right)));
  for (const name of ['Result', 'Compare', 'Groups', 'Flow']) {
    await page.getByRole('tab', { name }).tap();
    await page.getByRole('tabpanel', { name }).locator('*').first().waitFor();
    expect(await rightmost(), name).toBeLessThanOrEqual(390);
  }

  await button('Present').tap();
  await button('Stop presenting').waitFor();
  expect(await rightmost()).toBeLessThanOrEqual(390);
  expect(await page.locator('.transport').evaluate((bar) => bar.checkVisibility({ opacityProperty: true }))).toBe(true);
  const before = await caption();
  await button('Next step').tap();
  await expect.poll(caption).not.toBe(before);
  await page.getByRole('slider').press('End');
  await expect.poll(() => page.getByRole('complementary').innerText()).toMatch(/some sit idle\.$/);
});

test.each(['light', 'dark'])('axe finds nothing serious in the %s page', async (colorScheme) => {
  const { page, tab } = await exported(LESSON, { colorScheme });
  await tab('Groups');
  await page.getByRole('option', { name: /u1/ }).waitFor();
  expect(await seriousAxeFindings(page)).toEqual([]);
});

test('markup in a cell stays text', async () => {
  const hostile = '<!--<script></script><img src=x onerror=alert(1)>';
  writeFileSync(path.join(scratch, 'cells.csv'), `k,v\n1,${hostile}\n`);
  const { page, tab, cells } = await exported(['join', 'cells.csv', 'cells.csv', '--on', 'k']);
  await tab('Result');
  await expect.poll(cells).toEqual([['1', hostile, hostile]]);
  expect(await page.locator('img').count()).toBe(0);
});

test('the page of a large join says how few of the records it holds', async () => {
  writeFileSync(path.join(scratch, 'large.csv'), `k,v\n${lines(5000, (n) => `k${n},${n}`)}`);
  const { page, said, hasType } = await exported(['join', 'large.csv', 'large.csv', '--on', 'k']);
  expect(said).toContain('holds 2 of the 10,000 records');
  await hasType('Inner 5,000 rows');
  await page.getByText('This page holds 2 of 10,000 records.').waitFor();
});
