// The Java is compiled and run in test/services.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { textbookJava } from '../../src/join/code/java';
import { textOf } from '../../src/join/code/lines';
import { pseudocode } from '../../src/join/code/pseudocode';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { allows } from '../../src/join/strategies/strategies';
import { useLanguage } from '../../src/messages/languages';
import { describeJoin } from '../engine/joining';
import { scratch } from '../tables/scratch';
import { openInBrowser } from './browserPanel';

const SHUFFLE =
  'splits read tag partition keyless sort spill fetch merge group receive split matched leftAlone rightAlone';
const PATTERNS = [
  [{}, SHUFFLE],
  [{ secondarySort: true }, `${SHUFFLE} stream`],
  [{ strategy: 'map-side' }, 'copy splits hold read probe matched leftAlone'],
  [{ strategy: 'bloom' }, `${SHUFFLE} setBits copy testBits ruledOut`],
  [{ strategy: 'salted' }, `${SHUFFLE} count deal replicate`],
];

function programOf(settings, left = {}) {
  const table = { name: 'a.csv', columns: ['id'], hasHeader: true, bytes: 1, format: 'delimited', form: {} };
  const join = describeJoin(settings);
  const tables = { left: { ...table, ...left }, right: table };
  const sides = { left: { records: 1 }, right: { records: 1 } };
  return { join, summary: { tables, sides, keyColumns: { left: [0], right: [0] }, reducers: join.reducers } };
}

test.each(PATTERNS)('both listings of %o have a line for each of its steps', (pattern, marks) => {
  for (const type of JOIN_TYPES.filter((each) => allows(pattern.strategy, each))) {
    const wanted = pattern.strategy === 'map-side' && type === 'right' ? marks.replace('left', 'right') : marks;
    for (const write of [pseudocode, textbookJava]) {
      const found = write(programOf({ ...pattern, type })).flatMap(({ mark }) => mark ?? []);
      expect(new Set(found), `${write.name}, ${type}`).toEqual(new Set(wanted.split(' ')));
    }
  }
});

test.each(PATTERNS)('%o speaks of a hash only with several reducers', (pattern) => {
  const mentions = (reducers) => textOf(pseudocode(programOf({ ...pattern, reducers }))).match(/mod \d+/g);
  expect([mentions(1), mentions(3)]).toEqual([null, pattern.strategy === 'map-side' ? null : ['mod 3']]);
});

test.each(PATTERNS)('in Chinese, so is every line of the pseudocode and every comment of %o', (pattern) => {
  useLanguage('zh-CN');
  onTestFinished(() => useLanguage('en'));
  const program = programOf({ ...pattern, type: 'left' });
  // The first comment is a command, and a key's comment is its column's name.
  const comments = textOf(textbookJava(program).slice(1)).match(/\/\/ (?!id$).*/gm);
  const texts = [...pseudocode(program).map(({ text }) => text), ...comments];
  expect(texts.filter((text) => text !== '' && !/\p{Script=Han}/u.test(text))).toEqual([]);
});

test('the Java says what it leaves to the reader', () => {
  const java = textOf(textbookJava(programOf({ match: ['case', 'date'] }, { name: 'a.xlsx', format: 'xlsx' })));
  expect(java).toContain('// First save a.xlsx as CSV');
  expect(java).toContain('// This program does not match by date.');
});

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser.close());

test.each(['Pseudocode', 'Java'])('in Present, each step’s line of %s is in view', async (tab) => {
  const at = scratch({ 'a.csv': 'id,a\n1,x\n,y\n', 'b.csv': 'id,b\n1,z\n' });
  const join = describeJoin({ left: { path: at('a.csv') }, right: { path: at('b.csv') }, reducers: 2 });
  const { page, close } = await openInBrowser(browser, join, { reducedMotion: 'reduce' });
  onTestFinished(close);
  await page.getByRole('button', { name: 'Present' }).click();
  await page.getByRole('button', { name: 'Code' }).click();
  await page.getByRole('tab', { name: tab }).click();
  const status = page.getByRole('status', { name: 'Current step' });
  const isLitInView = (pane) => {
    const [line, box] = [pane.querySelector('[aria-current=true]'), pane].map((each) => each?.getBoundingClientRect());
    return line?.top >= box.top - 1 && line.bottom <= box.bottom + 1 && pane.scrollWidth <= pane.clientWidth;
  };
  await page.getByRole('tab', { name: tab }).blur();
  for (let sentence = await status.innerText(); ;) {
    await page.keyboard.press('PageDown');
    await expect.poll(() => status.innerText(), { timeout: 20_000 }).not.toBe(sentence);
    sentence = await status.innerText();
    if (sentence.startsWith('Done')) break;
    expect(await page.getByRole('tabpanel', { name: 'Code' }).evaluate(isLitInView), sentence).toBe(true);
  }
});
