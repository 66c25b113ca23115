import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Workbench } from '../../scripts/editor/workbench';
import { lines } from '../lines';
import { controls, useEditor } from './support';

const block = lines(100_000, (n) => `${n},some text to fill the row`);
const editor = useEditor({ 'large.csv': `id,text\n${block.repeat(36)}`, 'ids.csv': 'id,name\n7,seven\n' });

/** The engines that run from this workbench's own copy of the extension. */
function engineIds(workbench) {
  const list =
    process.platform === 'win32'
      ? ['powershell', ['-Command', 'Get-CimInstance Win32_Process | % { "$($_.ProcessId) $($_.CommandLine)" }']]
      : ['ps', ['-A', '-ww', '-o', 'pid=,args=']];
  const scratch = path.basename(workbench.path('..'));
  return execFileSync(...list, { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(scratch) && line.includes('engine.js'))
    .map((line) => parseInt(line));
}

test('a crashed engine is reported and replaced, and closing the panel ends it', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('users.csv', 'logs.csv');
  const { press, hasType } = controls(panel);
  await hasType('Inner 4 rows');
  const ids = engineIds(workbench);
  expect(ids).toHaveLength(1);
  process.kill(ids[0], 'SIGKILL');
  await expect.poll(() => panel.getByRole('alert').innerText()).toMatch(/^The engine stopped/);
  await press('Run again');
  await hasType('Inner 4 rows');

  await workbench.command('View: Close Editor');
  await expect.poll(() => engineIds(workbench)).toEqual([]);
});

test('past 100 MB the panel offers keys and waits for Run', async () => {
  const panel = await editor.workbench.join('large.csv', 'ids.csv');
  const { press, hasType } = controls(panel);
  await panel.getByRole('button', { name: /^id = id/ }).waitFor();
  await press('Run');
  await hasType('Inner 36 rows');
});

test('saving a large result can be cancelled from its notification, and leaves nothing', async () => {
  const { workbench } = editor;
  const panel = await workbench.join('large.csv', 'large.csv');
  const { press, hasType, type } = controls(panel);
  await press('Run');
  await panel.getByRole('radio', { name: 'Inner 129,600,000 rows' }).waitFor({ timeout: 90_000 });
  const before = readdirSync(workbench.path('.'));

  await press('Save result');
  await workbench.saveAs('huge.csv');
  const toasts = workbench.page.locator('.notifications-toasts');
  await toasts.getByText('past the limit of 100,000,000').waitFor();

  await hasType('Semi 3,600,000 rows');
  await type('Semi');
  await press('Save result');
  await workbench.saveAs('slow.json');
  await toasts.getByText(/^Saving slow/).waitFor();
  await toasts.getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => readdirSync(workbench.path('.'))).toEqual(before);
});

test('closing VS Code ends the engine', async () => {
  const workbench = await Workbench.open();
  try {
    await controls(await workbench.join('users.csv', 'logs.csv')).hasType('Inner 4 rows');
    expect(engineIds(workbench)).toHaveLength(1);
  } finally {
    await workbench.close();
  }
  await expect.poll(() => engineIds(workbench)).toEqual([]);
});
