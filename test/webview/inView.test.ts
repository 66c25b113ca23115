import { describe, expect, test } from 'vitest';
import { briefOf } from '../../src/lab/exercise';
import { answerTo, labExercise, labJoin, sandboxFor } from '../lab/answers';
import { copyOfLesson, lessonNames } from '../lessons';
import { layoutFaults } from './layout';
import { useBrowser } from './useBrowser';
import { walkInPage } from './walk';

const ANIMATED = ['Flow', 'Groups', 'Compare'];
/** The tabs that have no steps, and what shows that each is ready. */
const STILL = { Result: '.grid-row', Findings: '#view h2', Strategies: '.strategies-tab .figure' };
const SIZES = [
  { width: 1280, height: 720 },
  { width: 600, height: 550 },
];

const open = useBrowser();
const press = (page, role, name) => page.getByRole(role, { name }).dispatchEvent('click');

async function faultsIn(page, tab) {
  await press(page, 'tab', tab);
  await page
    .locator(STILL[tab] ?? `[aria-label="${tab} picture"]`)
    .first()
    .waitFor();
  if (tab in STILL) return page.evaluate(layoutFaults);
  const { steps, faults } = await page.evaluate(walkInPage);
  expect(steps).toBeGreaterThan(3);
  return faults;
}

async function faultsInEachTab(page) {
  const faults = [];
  for (const place of ['the panel', 'Present']) {
    if (place === 'Present') await press(page, 'button', 'Present');
    const offered = (await page.locator('.view-bar [role=tab]').allTextContents()).map((name) =>
      name.replace(/\d+$/, ''),
    );
    expect(offered).toEqual(expect.arrayContaining(ANIMATED));
    for (const tab of offered)
      faults.push(...(await faultsIn(page, tab)).map((fault) => `${tab} in ${place}: ${fault}`));
  }
  await page.keyboard.press('Escape');
  return faults;
}

describe.each(SIZES)('at $width × $height', (size) => {
  test.each(lessonNames)('what each sentence of %s speaks of is in view, and not faded', async (name) => {
    const { page } = await open(await copyOfLesson(name), size);
    expect(await faultsInEachTab(page)).toEqual([]);
    for (const card of (await page.locator('.chain-step > button').all()).slice(1)) {
      await press(page, 'tab', 'Flow');
      await card.click();
      await page
        .getByLabel('Flow picture')
        .getByText(await card.locator('.step-title strong').textContent())
        .first()
        .waitFor({ state: 'attached' });
      expect(await faultsInEachTab(page)).toEqual([]);
    }
  });

  test('so is what a lab says of a student’s answer', async () => {
    const exercise = await labExercise('lab-2-left');
    const editor = {
      setExercise: () => briefOf(exercise),
      markAnswer: () => sandboxFor(exercise).mark(answerTo(exercise, { keepsLeft: false })),
      showAnswer() {},
    };
    const { page, panel } = await open(await labJoin('lab-2-left'), { ...size, editor });
    await panel.labAsked.asEvent();
    expect(await faultsIn(page, 'Lab')).toEqual([]);
  });
});

test.each([
  ['.stage', { opacity: '0.4' }, /is faded$/],
  ['.stage', { maxHeight: '50px' }, /is out of view$/],
  ['.view-bar', { marginRight: '-40px' }, /“Present” is cut off$/],
])('the walk finds the fault when %s has %j', async (selector, style, fault) => {
  const { page } = await open(await copyOfLesson(lessonNames[0]), SIZES[0]);
  await page.locator(selector).evaluate((element, spoilt) => void Object.assign(element.style, spoilt), style);
  expect((await page.evaluate(walkInPage)).faults).toContainEqual(expect.stringMatching(fault));
});
