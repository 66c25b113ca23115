import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { copyOfLesson, lessonNames } from '../lessons';
import { openInBrowser } from './browserPanel';
import { walkInPage } from './walk';

const TABS = ['Flow', 'Groups', 'Compare'];
const SIZES = [
  { width: 1280, height: 720 },
  { width: 600, height: 550 },
];

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser.close());

async function openLesson(name, size) {
  const options = { ...size, reducedMotion: 'reduce' };
  const { page, errors, close } = await openInBrowser(browser, await copyOfLesson(name), options);
  onTestFinished(async () => {
    await close();
    expect(errors).toEqual([]);
  });
  await page.getByRole('status', { name: 'Current step' }).waitFor();
  return page;
}

async function faultsIn(page, tab) {
  await page.getByRole('tab', { name: tab }).dispatchEvent('click');
  await page.getByLabel(`${tab} picture`).waitFor();
  const { steps, faults } = await page.evaluate(walkInPage);
  expect(steps).toBeGreaterThan(3);
  return faults;
}

describe.each(SIZES)('at $width × $height', (size) => {
  test.each(lessonNames)('what each sentence of %s speaks of is in view, and not faded', async (name) => {
    const page = await openLesson(name, size);
    const faults = [];
    for (const place of ['the panel', 'Present']) {
      if (place === 'Present') await page.getByRole('button', { name: 'Present' }).dispatchEvent('click');
      for (const tab of TABS)
        faults.push(...(await faultsIn(page, tab)).map((fault) => `${tab} in ${place}: ${fault}`));
    }
    expect(faults).toEqual([]);
  });
});

test.each([
  ['.stage', { opacity: '0.4' }, /is faded$/],
  ['.stage', { maxHeight: '50px' }, /is out of view$/],
  ['.view-bar', { marginRight: '-40px' }, /“Present” is cut off$/],
])('the walk finds the fault when %s has %j', async (selector, style, fault) => {
  const page = await openLesson(lessonNames[0], SIZES[0]);
  await page.locator(selector).evaluate((element, spoilt) => void Object.assign(element.style, spoilt), style);
  expect(await faultsIn(page, 'Flow')).toContainEqual(expect.stringMatching(fault));
});
