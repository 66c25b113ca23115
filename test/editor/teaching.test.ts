import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { LESSONS } from '../../scripts/paths';
import { lessonNames } from '../lessons';
import { choose, controls, seriousAxeFindings, textOf, useEditor } from './support';

const editor = useEditor();
const lessons = lessonNames.map((name) =>
  JSON.parse(readFileSync(path.join(LESSONS, name, `${name}.join.json`), 'utf8')),
);

async function openLesson({ title }) {
  const { workbench } = editor;
  await workbench.command('Cogroup: Open Lesson');
  await workbench.pick(title.en);
  const { panel } = workbench;
  await panel.getByRole('status').waitFor();
  return {
    panel,
    ...controls(panel),
    note: () => panel.getByRole('complementary').innerText(),
    keyboard: workbench.page.keyboard,
  };
}

test('a lesson plays to its end', async () => {
  const lesson = lessons[2];
  const { panel, press, caption, note } = await openLesson(lesson);
  const textAt = (phase) => lesson.notes.find((each) => each.phase === phase).text.en;
  expect(await note()).toBe(textAt('start'));
  await choose(panel, 'Speed', '4×');
  await press('Play');
  await expect.poll(caption, { timeout: 60_000 }).toMatch(/^Done/);
  expect(await note()).toBe(textAt('end'));
});

test('in Present, the strategy’s menu changes the story, and Escape closes only the menu', async () => {
  const { panel, press, caption, keyboard } = await openLesson(lessons[7]);
  await press('Present');
  await panel.getByRole('button', { name: 'Strategy: Map-side' }).click();
  await panel.getByRole('radio', { name: 'Bloom filter' }).click();
  await panel.locator('.pipeline', { hasText: 'Shuffle' }).waitFor();
  await keyboard.press('Escape');
  await keyboard.press('PageDown');
  await expect.poll(caption).toMatch(/^A Bloom filter starts/);
});

test('a lesson opens as a copy, which can be edited and leaves the next one fresh', async () => {
  const { workbench } = editor;
  const { panel, hasType, keyboard } = await openLesson(lessons[0]);
  await panel.locator('text', { hasText: '1001,p01,2' }).click();
  await workbench.page.locator('.view-lines').getByText('1004').click();
  await keyboard.press('ControlOrMeta+End');
  await keyboard.type('1005,p02,9');
  await hasType('Inner 5 rows');
  await workbench.command('File: Save All Files');
  await expect.poll(() => workbench.page.locator('.tab.dirty').count()).toBe(0);
  await workbench.command('View: Close All Editor Groups');
  await (await openLesson(lessons[0])).hasType('Inner 4 rows');
});

test('Present fills the window in large type, follows a clicker, and Escape puts the layout back', async () => {
  const { workbench } = editor;
  const { page } = workbench;
  await page.setViewportSize({ width: 1280, height: 720 });
  await workbench.file('users.csv').dblclick();
  await workbench.command('View: New Editor Group to the Right');
  const { panel, press, caption, keyboard } = await openLesson(lessons[1]);
  const width = async () => (await page.locator('iframe.webview').boundingBox()).width;
  const before = await width();
  expect(before).toBeLessThan(640);

  await press('Present');
  await expect.poll(width).toBeGreaterThan(1270);
  // VS Code takes the focus while it lays the window out, and hands it back a little later.
  await expect.poll(() => panel.locator('main').evaluate((main) => main.ownerDocument.hasFocus())).toBe(true);
  for (let step = 0; step < 12; step++) await keyboard.press('PageDown');
  await keyboard.press('PageUp');
  await expect.poll(caption).toMatch(/^Key “u2”: .* buffered by tag/);

  const smallestType = () =>
    panel.locator('.app').evaluate((app) => {
      const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
      const seen = [...app.querySelectorAll('*')].filter(
        (element) => hasText(element) && element.checkVisibility() && !element.matches('title, .visually-hidden'),
      );
      return Math.min(
        ...seen.map(
          (element) => parseFloat(globalThis.getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1),
        ),
      );
    });
  await expect.poll(smallestType).toBeGreaterThanOrEqual(24);
  const isInView = await panel
    .locator('[data-spoken]')
    .first()
    .evaluate((group) => {
      const [inner, outer] = [group, group.closest('.stage')].map((element) => element.getBoundingClientRect());
      return inner.left >= outer.left && inner.right <= outer.right && inner.bottom <= outer.bottom;
    });
  expect(isInView).toBe(true);

  await keyboard.press('Escape');
  await expect.poll(width).toBe(before);
  await workbench.file('users.csv').waitFor();
  await page.setViewportSize({ width: 1400, height: 900 });
});

test('Present just after a click has opened a file takes the whole window, and loses no tab', async () => {
  const { page } = editor.workbench;
  const { panel, button, keyboard } = await openLesson(lessons[1]);
  const width = async () => (await page.locator('iframe.webview').boundingBox()).width;
  const tabs = () => page.locator('.editor-group-container .tab').allTextContents();
  await panel.locator('text', { hasText: 'u1,Ana' }).click();
  await page.locator('.view-lines').getByText('Chen').waitFor();
  const before = [await tabs(), await width()];
  // With no focus given, the file's group is still the active one, as it is for a moment after a real click.
  await button('Present').dispatchEvent('click');
  await expect.poll(width).toBeGreaterThan(page.viewportSize().width - 10);
  await expect.poll(() => panel.locator('main').evaluate((main) => main.ownerDocument.hasFocus())).toBe(true);
  await keyboard.press('Escape');
  await expect.poll(async () => [await tabs(), await width()]).toEqual(before);
});

test('Predict first hides the answers, asks, and says why', async () => {
  const panel = await editor.workbench.join('users.csv', 'logs.csv');
  const { tab, press, hasType, caption } = controls(panel);
  await hasType('Inner 4 rows');
  await panel.getByRole('checkbox', { name: 'Predict first' }).click();
  await hasType('Inner ?');
  await tab('Groups');
  const guess = panel.getByRole('textbox', {
    name: '1 from users.csv, 2 from logs.csv. How many rows will the inner join emit?',
  });
  await guess.waitFor();
  expect(await panel.locator('.dot').count()).toBe(0);
  expect(new Set(await panel.locator('[role=option] .count').allTextContents())).toEqual(new Set(['?']));
  expect(await seriousAxeFindings(panel)).toEqual([]);

  await guess.fill('3');
  await guess.press('Enter');
  await panel
    .getByText('Not 3. Every record from users.csv pairs with every one from logs.csv: 1 × 2 = 2 rows.')
    .waitFor();
  await expect.poll(caption).toContain('Row 2 of 2');
  await press('Next group');
  await panel.getByRole('textbox', { name: /^1 from users.csv, 1 from/ }).fill('1');
  await press('Check');
  await panel.getByText('1 of 2 right').waitFor();
});

test('the panel exports a web page, and a frame as SVG and PNG', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('orders.txt', 'products.txt');
  const { press } = controls(panel);
  await panel.getByRole('slider').fill('12');
  const save = async (action, name) => {
    await press('More actions');
    await press(action);
    const file = await workbench.saveAs(name);
    await expect.poll(() => existsSync(file)).toBe(true);
    return file;
  };

  const svg = textOf(await save('Export this frame as SVG…', 'frame.svg'))();
  expect(svg).toContain('pairs with “kettle');
  expect(svg).not.toMatch(/var\(|color\(|class=/);
  const png = PNG.sync.read(readFileSync(await save('Export this frame as PNG…', 'frame.png')));
  // The blue of the first key.
  expect(png.data.includes(Buffer.from([0x56, 0xb4, 0xe9, 0xff]))).toBe(true);

  const page = textOf(await save('Export as a web page…', 'join.html'))();
  await workbench.page
    .locator('.notifications-toasts')
    .getByText('join.html holds all 9 records of your files.')
    .waitFor();
  expect(page).toContain('kettle');
  expect(page).not.toContain(JSON.stringify(workbench.path('orders.txt')));
});

test('a chain’s lesson hides where it is stored, and exports all its steps', async () => {
  const { workbench } = editor;
  const { press } = await openLesson(lessons[11]);
  const crumbs = () => workbench.page.locator('.monaco-breadcrumb-item').allTextContents();
  await expect.poll(crumbs).toEqual(['12-three-tables', '12-three-tables.join.json']);
  await workbench.panel.locator('.step-bar').nth(1).waitFor();
  await press('More actions');
  await press('Export as a web page…');
  const file = await workbench.saveAs('chain.html');
  await expect.poll(() => existsSync(file)).toBe(true);
  const snapshot = JSON.parse(/id="data">(.*?)<\/script>/.exec(textOf(file)())[1]);
  expect([...snapshot.earlier, snapshot].map(({ join }) => join.right.path)).toEqual(['customers.csv', 'items.csv']);
  expect(JSON.stringify(snapshot)).not.toContain('globalStorage');
});

test('the walkthrough leads to a lesson', async () => {
  const { workbench } = editor;
  await workbench.command('Welcome: Open Walkthrough...');
  await workbench.pick('Get Started with Cogroup');
  await workbench.page.getByText('Take a lesson').click();
  await expect
    .poll(() => workbench.page.locator('.getting-started-media img').evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0);
  await workbench.page.getByRole('button', { name: 'Open Lesson' }).click();
  await workbench.pick(lessons[2].title.en);
  await controls(workbench.panel).hasType('Inner 7 rows');
});
