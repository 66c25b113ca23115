// An extension that shares the extension host with Cogroup, and writes down the longest that it had to wait for a turn.
/* global require, exports */
/* eslint-disable @typescript-eslint/no-require-imports */
const { writeFileSync } = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const vscode = require('vscode');

exports.activate = () => {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  let laps = 0;
  delay.enable();
  vscode.commands.registerCommand('probe.webview', async () => {
    await vscode.window.showQuickPick(['Empty'], { ignoreFocusOut: true });
    vscode.window.createWebviewPanel('probe', 'Empty', vscode.ViewColumn.Active, { enableScripts: true }).webview.html =
      '<p class="empty">';
  });
  vscode.commands.registerCommand('probe.lap', () => {
    const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, '..', `lap-${++laps}`);
    writeFileSync(file.fsPath, String(delay.max / 1e6));
    delay.reset();
    vscode.window.setStatusBarMessage(`Lap ${laps}`);
  });
};
