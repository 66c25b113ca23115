import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { chained } from '../../src/join/chain';
import { commandLine } from '../../src/join/command/commandLine';
import { newJoin } from '../../src/join/description';
import { formatSavedJoin } from '../../src/join/saved/savedJoin';
import { engineService } from '../../src/server/service';
import { Draft } from '../../webview/state/draft';
import { CLI, project } from '../cli/cogroup';
import { on } from '../engine/joining';
import { openInBrowser } from '../webview/browserPanel';

const FILES = {
  'people.csv': 'country,people\nKyrgyzstan,7\nBurma,54\nNiger,26\nPeru,34\n',
  'land.csv': 'country,land\nKyrgystan,200\nMyanmar,677\nNigeria,924\nPeru,1285\n',
  'codes.csv': 'country,code\nKyrgystan,wrong\nK=G,kg\nPeru,pe\n',
};

const chainIn = (at) =>
  chained({
    ...newJoin({ path: at('people.csv') }, { path: at('land.csv') }),
    on: on('country'),
    pairs: [
      { left: 'Kyrgyzstan', right: 'Kyrgystan' },
      { left: 'Niger', right: 'Nigeria', rejected: true },
    ],
    then: [
      {
        right: { path: at('codes.csv') },
        on: on('country'),
        type: 'inner',
        pairs: [{ left: 'Kyrgyzstan', right: 'K=G' }],
      },
    ],
  });
const CHAINED = 'country,people,land,code\nKyrgyzstan,7,200,kg\nPeru,34,1285,pe\n';

test('each step of a saved chain has its own pairs', () => {
  const { at, run } = project(FILES);
  writeFileSync(at('a.join.json'), formatSavedJoin(chainIn((name) => name)));
  const { stdout, stderr } = run('run', 'a.join.json');
  expect(stdout).toBe(CHAINED);
  expect(stderr).not.toContain('≈');
});

test.skipIf(process.platform === 'win32')('and so has the copied command', async () => {
  const join = chainIn(project(FILES).at);
  const { tables } = await engineService({ progress() {} }).start(join, {});
  const command = commandLine(join, tables, 'posix').replace('cogroup', `"${process.execPath}" "${CLI}"`);
  expect(spawnSync('sh', ['-c', command], { encoding: 'utf8' }).stdout).toBe(CHAINED);
});

test('the command line names the option, and refuses a pair in a part that the key lacks', () => {
  const join = (...words) => project(FILES).run('join', 'people.csv', 'land.csv', '--on', 'country', ...words);
  expect(join().stderr).toContain('Kyrgyzstan=Kyrgystan');
  expect(join('--pair', '2=a=b')).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('part 2') });
});

test('pairs follow their part of the key, and their side', () => {
  const draft = new Draft(() => undefined);
  const pairs = [
    { left: 'a', right: 'b' },
    { left: 'c', right: 'd', part: 2 },
  ];
  draft.reset({ ...newJoin({ path: 'l' }, { path: 'r' }), on: on('x', 'y'), pairs });
  draft.edit({ on: on('y') });
  draft.swap();
  expect(draft.stated.pairs).toEqual([{ left: 'd', right: 'c' }]);
});

test('a pair settles a guessed key, so that both are saved and outlast a change of encoding', () => {
  const draft = new Draft(() => undefined);
  const pairs = [{ left: 'a', right: 'b' }];
  draft.fit({ guess: { on: on('x') } });
  draft.edit({ pairs });
  draft.apply({ side: 'left', option: 'encoding', value: 'gbk' });
  expect(draft.stated).toMatchObject({ on: on('x'), pairs });
});

test('in the panel, pairs are accepted, rejected, picked by hand and undone', async () => {
  const { at } = project(FILES);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  let saved;
  const { page, errors, close } = await openInBrowser(
    browser,
    { ...newJoin({ path: at('people.csv') }, { path: at('land.csv') }), on: on('country') },
    { editor: { joinChanged: (join) => void (saved = join) } },
  );
  const press = (name) => page.getByRole('button', { name }).click();
  const matches = (keys) => page.getByText(`match on ${keys}`).waitFor();
  await page.getByRole('tab', { name: /Findings/ }).click();
  await matches('1 key');
  await press(/Accept.*Kyrgyzstan/);
  await matches('2 keys');
  await page.keyboard.press('Enter');
  await matches('1 key');

  await press(/Reject.*Niger/);
  await press('Pair keys by hand…');
  await page.getByRole('listbox', { name: /people/ }).selectOption('Burma');
  await page.getByRole('listbox', { name: /land/ }).selectOption('Myanmar');
  await press('Pair these two');
  await matches('2 keys');
  expect(saved).toMatchObject({
    on: on('country'),
    pairs: [
      { left: 'Niger', right: 'Nigeria', rejected: true },
      { left: 'Burma', right: 'Myanmar' },
    ],
  });
  expect(errors).toEqual([]);
  await close();
});
