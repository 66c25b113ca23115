// Runs inside VS Code's extension host, against the real API.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { inputFor, unsavedTexts, watchInputs } from '../../../src/extension/documents';
import { EngineProcess } from '../../../src/extension/engineProcess';
import { newJoin } from '../../../src/join/description';

const file = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
const extension = () => vscode.extensions.getExtension('cogroup.cogroup');
const on = [{ left: 'user_id', right: 'user_id' }];

function tabWhere(isWanted) {
  const { tabGroups } = vscode.window;
  return new Promise((resolve) => {
    const look = () =>
      tabGroups.all
        .flatMap(({ tabs }) => tabs)
        .filter(isWanted)
        .forEach(resolve);
    tabGroups.onDidChangeTabs(look);
    look();
  });
}

async function withEngine(use) {
  const phases = new Set();
  const engine = new EngineProcess(
    vscode.Uri.joinPath(extension().extensionUri, 'dist', 'engine.js').fsPath,
    { progress: ({ phase }) => phases.add(phase) },
    () => {},
  );
  await use(engine.api, phases).finally(() => engine.dispose());
}

const tests = {
  async 'Join with… on two selected files opens a panel, with the clicked one on the left'() {
    await vscode.commands.executeCommand('cogroup.joinWith', file('users.csv'), [file('logs.csv'), file('users.csv')]);
    const tab = await tabWhere(({ input }) => input instanceof vscode.TabInputWebview);
    assert.equal(tab.label, 'users.csv ⋈ logs.csv');
  },

  async 'every command in the manifest is registered'() {
    const registered = await vscode.commands.getCommands();
    const missing = extension().packageJSON.contributes.commands.filter(({ command }) => !registered.includes(command));
    assert.deepEqual(missing, []);
  },

  async 'a saved join opens as the panel'() {
    await vscode.commands.executeCommand('vscode.open', file('users-and-logs.join.json'));
    const tab = await tabWhere(({ label }) => label === 'users-and-logs.join.json');
    assert.equal(tab.input.viewType, 'cogroup.savedJoin');
  },

  async 'the engine runs in a process of its own, on an editor’s unsaved text'() {
    const document = await vscode.workspace.openTextDocument({ content: 'user_id,plan\nu1,free\nu9,paid\n' });
    const job = { ...newJoin(inputFor(document.uri), inputFor(file('users.csv'))), on };
    await withEngine(async (engine, phases) => {
      const { rows } = await engine.start(job, unsavedTexts(job));
      assert.deepEqual([rows.inner, rows.full], [1, 5]);
      assert.deepEqual([...phases], ['map', 'shuffle']);
    });
  },

  async 'a job can be cancelled'() {
    writeFileSync(file('many.csv').fsPath, `user_id,n\n${'u1,1\n'.repeat(2_000_000)}`);
    const job = { ...newJoin(inputFor(file('many.csv')), inputFor(file('users.csv'))), on };
    await withEngine(async (engine) => {
      const refused = assert.rejects(engine.start(job, {}), /Cancelled/);
      await engine.cancelJob();
      await refused;
    });
  },

  async 'a file is read in the encoding that VS Code has for it'() {
    const samples = {
      gbk: [[0xd0, 0xa1], '小'],
      windows1252: [[0x80], '€'],
      shiftjis: [[0x82, 0xa0], 'あ'],
      euckr: [[0xb0, 0xa1], '가'],
      iso88592: [[0xb1], 'ą'],
    };
    for (const [encoding, [bytes, text]] of Object.entries(samples)) {
      const uri = file(`${encoding}.csv`);
      writeFileSync(uri.fsPath, Buffer.concat([Buffer.from('user_id,word\nu1,'), Buffer.from(bytes)]));
      await vscode.workspace.openTextDocument(uri, { encoding });
      const join = { ...newJoin(inputFor(uri), inputFor(file('users.csv'))), on };
      await withEngine(async (engine) => {
        await engine.start(join, {});
        assert.equal((await engine.rows(join, { offset: 0, limit: 1 })).items[0].cells[1], text);
      });
    }
  },

  async 'an unsaved edit is noticed'() {
    const document = await vscode.workspace.openTextDocument(file('logs.csv'));
    const job = newJoin(inputFor(document.uri), inputFor(file('users.csv')));
    const noticed = new Promise((resolve) => watchInputs([job.left.path], resolve));
    const edit = new vscode.WorkspaceEdit();
    edit.insert(document.uri, new vscode.Position(1, 0), '8:00,u3,login\n');
    await vscode.workspace.applyEdit(edit);
    await noticed;
    assert.deepEqual(Object.values(unsavedTexts(job)), [document.getText()]);
  },
};

/** Results go to a file, because the two hosts pass a suite's output on in different ways. */
export async function run() {
  const results = {};
  for (const [name, test] of Object.entries(tests)) {
    results[name] = await test().then(
      () => 'passed',
      (error) => error.stack,
    );
  }
  writeFileSync(file('results.json').fsPath, JSON.stringify(results));
}
