import { expect, test } from 'vitest';
import { newJoin } from '../../src/join/description';
import { copyOfLesson } from '../lessons';
import { lines } from '../lines';
import { scratch } from '../tables/scratch';
import { layoutFaults } from './layout';
import { useBrowser } from './useBrowser';

const WIDTHS = [480, 600, 770, 1280];
const AIRLINES = 300;
const open = useBrowser();

/** Shaped like real data: long counts, many named groups of falling size, and one reducer. */
function flights() {
  const routes = lines(AIRLINES, (n) => lines(Math.ceil(3000 / (n + 20)), (route) => `${n},R${route}`).trim());
  const at = scratch({
    'routes.csv': `airline,route\n${routes}`,
    'airlines.csv': `id,name\n${lines(2 * AIRLINES, (n) => `${n},Jet ${n}`)}`,
  });
  return {
    ...newJoin({ path: at('routes.csv') }, { path: at('airlines.csv') }),
    on: [{ left: 'airline', right: 'id' }],
  };
}

test.each(['en', 'zh-CN', 'zh-TW'])('in %s, no control lies over another or is cut off', async (language) => {
  const { page } = await open(flights(), { language });
  await page.locator('.offer').waitFor();
  const faults = [];
  const check = async (view, shown) => {
    await page.locator(shown).first().waitFor();
    for (const width of WIDTHS) {
      await page.setViewportSize({ width, height: 600 });
      faults.push(...(await page.evaluate(layoutFaults)).map((fault) => `${view} at ${width}: ${fault}`));
    }
  };
  await check('Whole data', '.mark');
  await page.locator('.picture-switch button').last().click();
  const tabs = {
    Flow: '.sprite',
    Groups: '.groups-tab',
    Compare: '.box.chosen',
    Result: '.grid-row',
    Findings: '#view h2',
    Strategies: '.figure',
  };
  for (const [n, [tab, shown]] of Object.entries(tabs).entries()) {
    await page.locator('.view-bar [role=tab]').nth(n).click();
    await check(tab, shown);
    if (tab !== 'Compare') continue;
    await page.setViewportSize({ width: 600, height: 600 });
    await expect.poll(() => page.locator('.stage-header').getAttribute('width').then(Number)).toBeLessThanOrEqual(600);
    expect(await page.locator('.stage-header').textContent()).not.toContain('…');
  }
  expect(faults).toEqual([]);
});

test('controls that do overlap, or are cut, are found', async () => {
  const { page } = await open(await copyOfLesson('1-reduce-side-join'));
  const spoil = (selector, style) =>
    page.locator(selector).evaluate((element, spoilt) => void Object.assign(element.style, spoilt), style);
  await spoil('.picture-switch', { position: 'absolute' });
  await spoil('.picture-switch button:last-child', { width: '30px' });
  await spoil('.view-bar', { marginRight: '-40px' });
  expect(await page.evaluate(layoutFaults)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^“Whole data” overlaps “Strategy/),
      '“Follow records” is cut off',
      '“Present” is cut off',
    ]),
  );
});

test('in a narrow panel, Whole data names its largest groups in full', async () => {
  const { page } = await open(flights(), { width: 600, height: 550 });
  await page.locator('.mark').first().waitFor();
  expect(await page.locator('.mark text').allTextContents()).toEqual(
    expect.arrayContaining(['Jet 0', 'Jet 1', 'Jet 2', 'Jet 3']),
  );
});

test('no pane opens by itself where it would cost a lesson its grid', async () => {
  const { page } = await open(await copyOfLesson('3-repeated-keys'));
  await page.getByRole('tab', { name: 'Groups' }).click();
  await page.getByLabel('Groups picture').waitFor();
  for (const [width, height] of [
    [600, 550],
    [840, 550],
    [1050, 680],
    [1040, 760],
    [1250, 660],
  ]) {
    await page.setViewportSize({ width, height });
    expect(await page.evaluate(layoutFaults)).toEqual([]);
    expect(await page.locator('.stage .dot').count(), `at ${width}`).toBeGreaterThanOrEqual(6);
  }
});

test('a chain’s chosen card stays in view as the panel narrows', async () => {
  const { page } = await open({ ...(await copyOfLesson('12-three-tables')), notes: undefined });
  await page.setViewportSize({ width: 360, height: 600 });
  const end = () => page.locator('.chain-step.shown').evaluate((card) => card.getBoundingClientRect().right);
  await expect.poll(end).toBeLessThanOrEqual(360);
});
