// What a workspace from someone else can and cannot make Cogroup do.
import { afterAll, describe, expect, test, vi } from 'vitest';
import { lines } from '../lines';
import { startMysqlDouble } from './mysqlDouble';
import { answerTo, labExercise } from '../lab/answers';
import { controls, useEditor } from './support';
import { replaceText } from './typing';

const PASSWORD = 'from the environment';
vi.stubEnv('MYSQL_PWD', PASSWORD);
const server = await startMysqlDouble();
afterAll(() => server.close());

const address = `mysql://reader@127.0.0.1:${server.port}`;
const joinWith = (path) => JSON.stringify({ version: 1, left: { path: 'users.csv' }, right: { path }, on: [] });
const FILES = {
  'theirs.join.json': joinWith(`${address}/shop/visits`),
  'plain.join.json': joinWith(`${address}/shop/visits?ssl-mode=disabled`),
  '.vscode/settings.json': JSON.stringify({ 'cogroup.tempDir': 'nowhere', 'cogroup.maxRows': 3 }),
  // More than a panel keeps in memory.
  'large.csv': `id,text\n${lines(60_000, (n) => `${n},${'x'.repeat(1000)}`)}`,
  'ids.csv': 'id,name\n7,seven\n8,eight\n',
};

describe('in a trusted workspace', () => {
  const editor = useEditor(FILES);

  test('a password goes to a saved join’s server only when the user has allowed that address', async () => {
    const { workbench } = editor;
    const { panel } = workbench;
    const dialog = workbench.page.locator('.monaco-dialog-box');
    const answer = async (about, button) => {
      await dialog.getByText(about).waitFor();
      await dialog.getByRole('button', { name: button }).click();
    };
    const { press } = controls(panel);

    await workbench.file('theirs.join.json').click();
    await answer(address, 'Cancel');
    await panel.getByText('No password was given').waitFor();
    expect(server.timesSent(PASSWORD)).toBe(0);
    await press('Run again');
    await answer('MYSQL_PWD', 'Send');
    await panel.getByText('Too many connections').waitFor();
    expect(server.timesSent(PASSWORD)).toBe(1);
    await press('Run again');
    await expect.poll(() => server.timesSent(PASSWORD)).toBe(2);

    await workbench.file('plain.join.json').click();
    await answer('ssl-mode=disabled', 'Cancel');
    await panel.getByText('No password was given').waitFor();
    expect(server.timesSent(PASSWORD)).toBe(2);
  });

  test('the temporary folder and the row limit are settings, to which their errors lead', async () => {
    const { workbench } = editor;
    const { page, panel } = workbench;
    const { press, hasType } = controls(await workbench.join('users.csv', 'logs.csv'));
    await hasType('Inner 4 rows');
    await press('Save result');
    await workbench.saveAs('four.csv');
    await page.locator('.notifications-toasts').getByText('past the limit of 3.').waitFor();

    await workbench.join('large.csv', 'ids.csv');
    await panel.getByText(`Cannot keep temporary files in ${workbench.path('nowhere')}`).waitFor();
    await press('Choose the temporary folder');
    await page.locator('.settings-editor').getByText('keeps what does not fit in memory').waitFor();
  });
});

describe('in an untrusted workspace', () => {
  const editor = useEditor(FILES, { untrusted: true });

  test('the workspace does not choose the temporary folder', async () => {
    await controls(await editor.workbench.join('large.csv', 'ids.csv')).hasType('Inner 2 rows');
  });

  test('a lab opens its starter, and marks the answer as it is typed', async () => {
    const { workbench } = editor;
    await workbench.command('Cogroup: Start Lab');
    await workbench.pick('Lab 1. Inner join');
    await workbench.page.locator('.view-lines').getByText('Write an inner join').waitFor();
    await workbench.panel.getByText('Start with map.').waitFor();
    await replaceText(workbench.page, answerTo(await labExercise('lab-1-inner')));
    await workbench.panel.getByText('Every group is correct').waitFor();
  });
});
