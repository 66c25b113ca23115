import path from 'node:path';
import * as vscode from 'vscode';
import { isPlainText } from '../join/formats';
import { t } from '../messages';
import { isFolder } from './documents';
import { inert } from './reportErrors';

function columnBeside(panel: vscode.WebviewPanel): vscode.ViewColumn {
  const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== panel.viewColumn);
  return other?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** Unlike `showTextDocument`, this opens files of any size. */
export async function showBeside(panel: vscode.WebviewPanel, uri: vscode.Uri, line?: number): Promise<void> {
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);
  await vscode.commands.executeCommand('vscode.open', uri, { viewColumn: columnBeside(panel), selection });
}

export async function showAsText(panel: vscode.WebviewPanel, uri: vscode.Uri): Promise<void> {
  await vscode.commands.executeCommand('vscode.openWith', uri, 'default', columnBeside(panel));
}

/** Opens what VS Code can show, and offers the rest to the program that can. */
export async function showSaved(panel: vscode.WebviewPanel, file: vscode.Uri): Promise<void> {
  if (isPlainText(file.path) && !isFolder(file.fsPath)) await showBeside(panel, file);
  else void offerToOpen(file, t('saved', { file: path.basename(file.fsPath) }));
}

export async function offerToOpen(file: vscode.Uri, news: string): Promise<void> {
  // A remote file is out of reach of the programs on the user's own machine.
  const actions = vscode.env.remoteName ? [] : [t('open')];
  if (await vscode.window.showInformationMessage(inert(news), ...actions)) await vscode.env.openExternal(file);
}
