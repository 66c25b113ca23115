import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Workbench } from '../../scripts/editor/workbench';
import { controls, useEditor } from './support';

describe('with cogroup.language set to Traditional Chinese', () => {
  const editor = useEditor({ 'broken.csv': 'user_id,note\nu1,"open\n' }, { settings: { 'cogroup.language': 'zh-TW' } });

  test('the panel, its sentences and a lesson are in Chinese', async () => {
    const { workbench } = editor;
    await workbench.command('Cogroup: Open Lesson');
    await workbench.pick('3. 重複的鍵會相乘');
    const { panel } = workbench;
    await controls(panel).hasType('內聯結 7 列');
    await controls(panel).press('下一組');
    await expect
      .poll(() => panel.getByRole('status').innerText())
      .toBe('reducer 0 收到鍵「db」和一個清單，其中有 5 個值。');
    expect(await panel.getByRole('complementary').innerText()).toMatch(/\p{Script=Han}/u);
  });

  test('so is an error from the engine', async () => {
    const panel = await editor.workbench.join('broken.csv', 'users.csv');
    await expect.poll(() => panel.getByRole('alert').innerText()).toBe('broken.csv:2：這裡的引號一直沒有閉合。');
  });
});

/** VS Code takes on a language only when a pack for it is installed. This one translates none of VS Code's own words. */
async function emptyLanguagePack(languageId) {
  const folder = mkdtempSync(path.join(tmpdir(), 'cogroup-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const localizations = [{ languageId, languageName: languageId, translations: [{ id: 'vscode', path: 'main.json' }] }];
  const manifest = {
    name: 'pack',
    publisher: 'test',
    version: '1.0.0',
    engines: { vscode: '^1.100.0' },
    files: ['main.json'],
    contributes: { localizations },
  };
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
  writeFileSync(path.join(folder, 'main.json'), JSON.stringify({ version: '1.0.0', contents: {} }));
  const packagePath = path.join(folder, 'pack.vsix');
  await createVSIX({ cwd: folder, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}

test('in a VS Code set to Simplified Chinese, the menu, the picker and the panel follow', async () => {
  const pack = await emptyLanguagePack('zh-cn');
  const workbench = await Workbench.open({ 'pack.vsix': readFileSync(pack) }, { locale: 'zh-cn', extensions: [pack] });
  onTestFinished(() => workbench.close());
  // code-server only registers a language pack that is installed while it runs.
  await workbench.command('Extensions: Install from VSIX...');
  await workbench.answerFileDialog('pack.vsix');
  await workbench.page.locator('.notifications-toasts').getByText('Completed installing').waitFor();
  await workbench.reload();
  await workbench.rightClick('users.csv', '与其他文件连接…');
  await workbench.page.getByPlaceholder('将 users.csv 与哪个文件连接？').waitFor();
  await workbench.pick('logs.csv');
  await controls(workbench.panel).hasType('内连接 4 行');
});
