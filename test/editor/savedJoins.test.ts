import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { choose, controls, textOf, useEditor } from './support';

const saved = (left, more = '') => `{
    "version": 1,
    "title": "Who logged in?",
    "left": { "path": "${left}" },
    "right": { "path": "./logs.csv" },
    "on": [{ "left": "user_id", "right": "user_id" }],${more}
    "type": "inner"
}
`;
const NOTES = '\n    "notes": [{ "phase": "start", "text": "Watch u3." }],';
const PEOPLE = 'user_id,name\nu1,Ana\n';

const editor = useEditor(
  {
    'early.join.json': saved('users.csv'),
    'mine.join.json': saved('users.csv'),
    'lesson.join.json': saved('users.csv', NOTES),
    'moving.join.json': saved('in/people.csv'),
    'lost.join.json': saved('gone/gone.csv'),
    'in/people.csv': PEOPLE,
    'other/EXPORT1.CSV': `${PEOPLE}u2,Bo\n`,
  },
  { file: 'early.join.json' },
);

async function open(name) {
  const { workbench } = editor;
  await workbench.file(name).click();
  const { panel, page } = workbench;
  return {
    ...controls(panel),
    isType: (type) => panel.getByRole('radio', { name: type, checked: true }).waitFor(),
    isDirty: () => page.getByRole('tab', { name }).evaluate((tab) => tab.classList.contains('dirty')),
    keys: (keys) => panel.locator('main').press(keys),
    text: textOf(workbench.path(name)),
  };
}

async function rename(name, to) {
  const { workbench } = editor;
  await workbench.rightClick(name, 'Rename');
  const box = workbench.page.locator('.explorer-item input');
  await box.fill(to);
  await box.press('Enter');
  await workbench.file(to).waitFor();
}

// First, since it is about how the window started.
test('a saved join that is opened before VS Code has listed its extensions still opens as the panel', async () => {
  const { panel, page } = editor.workbench;
  await controls(panel).hasType('Inner 4 rows');
  expect(await page.getByRole('tab', { name: 'early.join.json' }).count()).toBe(1);
});

test('a change marks a saved join dirty, outlasts another file, and is undone, saved and reverted', async () => {
  const { workbench } = editor;
  const { type, isType, isDirty, keys, text } = await open('mine.join.json');
  await isType('Inner 4 rows');
  await type('Left');
  await expect.poll(isDirty).toBe(true);
  await workbench.file('users.csv').click();
  await workbench.page.locator('.view-lines').getByText('Wuhan').waitFor();
  await workbench.page.getByRole('tab', { name: 'mine.join.json' }).click();
  await isType('Left 5 rows');

  await keys('ControlOrMeta+z');
  await isType('Inner 4 rows');
  await expect.poll(isDirty).toBe(false);
  await keys('ControlOrMeta+Shift+z');
  await isType('Left 5 rows');
  await keys('ControlOrMeta+s');
  await expect.poll(text).toBe(saved('users.csv').replace('inner', 'left'));
  await expect.poll(isDirty).toBe(false);

  await type('Anti');
  await expect.poll(isDirty).toBe(true);
  await workbench.command('File: Revert File');
  await isType('Left 5 rows');
});

test('trying types and reducers leaves a lesson alone, until it is saved', async () => {
  const { type, isType, isDirty, keys, text } = await open('lesson.join.json');
  const { panel } = editor.workbench;
  await isType('Inner 4 rows');
  await type('Full');
  await choose(panel, 'Reducers', '2');
  await panel.locator('text', { hasText: 'part-r-00001' }).waitFor();
  expect(await isDirty()).toBe(false);
  await keys('ControlOrMeta+s');
  await expect
    .poll(() => JSON.parse(text()))
    .toEqual({ ...JSON.parse(saved('users.csv', NOTES)), type: 'full', reducers: 2 });
});

test('a join follows an input that is renamed, and a folder above it', async () => {
  const { workbench } = editor;
  const { hasType, button, isDirty, keys, text } = await open('moving.join.json');
  await hasType('Inner 2 rows');
  await rename('in', 'out');
  await expect.poll(isDirty).toBe(true);
  await workbench.file('out').click();
  await rename('people.csv', 'staff.csv');
  await button('staff.csv').waitFor();
  await workbench.page.getByRole('tab', { name: 'moving.join.json' }).click();
  await keys('ControlOrMeta+s');
  await expect.poll(text).toBe(saved('out/staff.csv'));
  await hasType('Inner 2 rows');
});

test('an input that has gone is replaced, from a picker that lists names in capitals', async () => {
  const { workbench } = editor;
  const { press, hasType, keys } = await open('lost.join.json');
  await press('Replace gone.csv…');
  await workbench.pick('EXPORT1.CSV');
  await hasType('Inner 3 rows');
  await press('logs.csv');
  await press('Replace…');
  await workbench.pick('users.csv');
  await hasType('Inner 2 rows');
  await keys('ControlOrMeta+s');
  await expect
    .poll(() => JSON.parse(readFileSync(workbench.path('lost.join.json'), 'utf8')))
    .toMatchObject({ left: { path: 'other/EXPORT1.CSV' }, right: { path: 'users.csv' } });
});
