import { expect, test } from 'vitest';
import { choose, controls } from '../editor/support';
import { copyOfLesson } from '../lessons';
import { useBrowser } from './useBrowser';

const PATIENTLY = { timeout: 30_000 };

const openPage = useBrowser();

async function open(join, options) {
  const { page } = await openPage(join, options);
  return { page, ...controls(page) };
}

test('in a small panel the picture has most of the room, and one pane at a time can join it', async () => {
  const { page, tab, press } = await open(await copyOfLesson('3-repeated-keys'), { width: 600, height: 550 });
  const [list, code] = [
    page.getByRole('listbox', { name: 'Key groups' }),
    page.getByRole('tabpanel', { name: 'Code' }),
  ];
  await tab('Groups');
  const { width, height } = await page.getByLabel('Groups picture').boundingBox();
  expect([width, height > 230]).toEqual([600, true]);
  await press('List of groups');
  await list.waitFor();
  await press('Code');
  await code.waitFor();
  expect(await list.count()).toBe(0);
  await page.setViewportSize({ width: 1280, height: 720 });
  await list.waitFor();
});

test('a search with no hit leaves nothing on stage, and nothing to play', async () => {
  const { page, tab, button } = await open(await copyOfLesson('3-repeated-keys'));
  await tab('Groups');
  await page.getByRole('textbox', { name: 'Find a key' }).fill('nowhere');
  await page.getByLabel('Groups picture').waitFor({ state: 'detached' });
  expect(await button('Play').count()).toBe(0);
  await tab('Flow');
  await button('Play').waitFor();
});

test('Present shows the code, changes the reducers, and asks only for what it can do', async () => {
  const { page, press } = await open(await copyOfLesson('1-reduce-side-join'));
  const note = () => page.getByRole('complementary').innerText();
  await page.getByRole('slider').press('End');
  await expect.poll(note, PATIENTLY).toContain('Now click a record');
  await press('Present');
  await expect.poll(note, PATIENTLY).toBe('Each reducer wrote a part file of its own.');
  await press('Code');
  await choose(page, 'Reducers', '3');
  await page.getByRole('tabpanel', { name: 'Code' }).getByText('mod 3').waitFor();
});

test('one reducer stays until several are asked for', async () => {
  const changes = [];
  const join = { ...(await copyOfLesson('3-repeated-keys')), notes: undefined };
  const { page, press, button } = await open(join, {
    editor: { joinChanged: (changed) => void changes.push(changed) },
  });
  await page.getByText('saved in another order').waitFor();
  await press('Use 3 reducers');
  await button('Use 3 reducers').waitFor({ state: 'detached' });
  expect(changes.map(({ reducers }) => reducers)).toEqual([3]);
});

test('Predict first tells nothing while it asks, and explains a guess that it cannot take', async () => {
  const { page, tab, press } = await open(await copyOfLesson('4-missing-keys'));
  await page.getByRole('checkbox', { name: 'Predict first' }).click();
  await tab('Groups');
  await page.getByRole('option', { name: /no key/ }).click();
  const guess = page.getByRole('textbox', { name: /^2 from parcels.csv, 1 from vans.csv/ });
  await guess.waitFor();
  expect(await page.locator('.app').innerText()).not.toMatch(/nothing|×.*\d|\d rows?\b/);
  for (const typed of ['1.5', '1,5', '-1', 'two']) {
    await guess.fill(typed);
    await page.getByText('whole numbers').waitFor();
    await guess.fill('');
    await page.getByText('whole numbers').waitFor({ state: 'detached' });
  }
  await guess.fill('０');
  await press('Check');
  await page.getByText('1 of 1 right').waitFor();
});
