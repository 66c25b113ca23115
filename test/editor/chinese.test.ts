import { describe, expect, onTestFinished, test } from 'vitest';
import { Workbench } from '../../scripts/editor/workbench';
import { controls, useEditor } from './support';

describe('with cogroup.language set to Traditional Chinese', () => {
  const editor = useEditor(
    { 'broken.csv': 'user_id,note\nu1,fine\nu2,"open\n' },
    { settings: { 'cogroup.language': 'zh-TW' } },
  );

  test('the panel, its sentences and a lesson are in Chinese', async () => {
    const { workbench } = editor;
    await workbench.command('Cogroup: Open Lesson');
    await workbench.pick('3. 重複的鍵會相乘');
    const { panel } = workbench;
    await controls(panel).hasType('內聯結 7 列');
    await controls(panel).press('下一組');
    await expect
      .poll(() => panel.getByRole('status').innerText())
      .toBe('reducer 0 收到鍵「作業系統」和一個迭代器，其中有 2 個值，順序沒有保證。');
    expect(await panel.getByRole('complementary').innerText()).toMatch(/\p{Script=Han}/u);
  });

  test('so is an error from the engine', async () => {
    const panel = await editor.workbench.join('broken.csv', 'users.csv');
    await expect.poll(() => panel.getByRole('alert').innerText()).toBe('broken.csv:3：這裡的引號一直沒有閉合。');
  });
});

test('in a VS Code set to Simplified Chinese, the menu, the picker and the panel follow', async () => {
  const workbench = await Workbench.open({}, { locale: 'zh-cn' });
  onTestFinished(() => workbench.close());
  await workbench.rightClick('users.csv', '与其他文件连接…');
  await workbench.page.getByPlaceholder('将 users.csv 与哪个文件连接？').waitFor();
  await workbench.pick('logs.csv');
  await controls(workbench.panel).hasType('内连接 4 行');
});
