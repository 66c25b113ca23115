import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { project } from '../cli/cogroup';
import { seriousAxeFindings } from '../editor/support';
import { answerTo, labExercise, LABS } from './answers';

const LAB = path.join(LABS, 'lab-2-left', 'lab-2-left.join.json');
const browser = await launchBrowser();
afterAll(() => browser.close());

test('only a lab’s page has the interpreter, or a policy that would let it run', () => {
  const { run, at } = project();
  run('run', LAB, '--html', 'plain.html');
  run('lab', LAB, '--html', 'lab.html');
  const traits = (file) =>
    ['wasm-unsafe-eval', 'worker-src', 'QTS_'].map((text) => readFileSync(at(file), 'utf8').includes(text));
  expect([traits('plain.html'), traits('lab.html')]).toEqual([
    [false, false, false],
    [true, true, true],
  ]);
});

test('a student works through an exported lab, offline', async () => {
  const { run, at } = project();
  run('lab', LAB, '--html', 'lab.html');
  const exercise = await labExercise('lab-2-left');
  const page = await browser.newPage({
    viewport: { width: 1400, height: 800 },
    offline: true,
    reducedMotion: 'reduce',
  });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(pathToFileURL(at('lab.html')).href);
  const answer = page.getByRole('textbox', { name: 'Your answer' });
  const write = (changes) => answer.fill(answerTo(exercise, changes));
  const sees = (text) => page.locator('.lab-head').getByText(text).waitFor();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const tags = async () =>
    (await page.locator('.record:not(.ghost, .output, .missing) .tag').allTextContents()).sort().join('');
  await sees('Start with map.');

  await write({ value: '{ cells }' });
  await sees('Could you tell which file each came from?');
  expect(await tags()).toBe('');

  await write({ keepsLeft: false, skips: `cells[1] === 'Chen' && console.log('<b>no book</b>')` });
  await sees('3 of 4 groups correct');
  expect(await tags()).toBe('LLLRRRR');
  await press('First wrong group');
  expect(await page.getByRole('table', { name: 'Rows wanted' }).innerText()).toMatch(/missing\s+r3\s+Chen\s+NULL/);
  expect(await page.getByRole('log').innerText()).toMatch(/<b>no book<\/b>.*r3,Chen/);
  expect(await page.getByText('Unmatched rows of readers.csv').count()).toBe(0);
  await press('Tell me what is wrong');
  await sees('Unmatched rows of readers.csv are missing.');
  expect(await seriousAxeFindings(page)).toEqual([]);
  await press('Previous step');
  await page.getByRole('status').getByText('Your reduce is called with the key “r3” and 1 value.').waitFor();

  await write({ skips: 'map(cells, file, emit)' });
  await sees('Stack overflow');
  await page.locator('.lab-head').getByRole('button', { name: 'line 3' }).click();
  expect(await answer.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toContain('if (!(map(');

  await write({ top: 'for (;;) {}' });
  await sees('Running…');
  await write({});
  await sees('Every group is correct');
  await page.reload();
  await sees('Every group is correct');
  expect(errors).toEqual([]);
});
