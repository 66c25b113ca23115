import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import * as vscode from 'vscode';
import { isPlainText } from '../join/inputs/formats';
import { t } from '../messages';
import { isFolder } from './documents';
import { decodeAsJoined } from './encodings';
import { reportingErrors, unlinked } from './notifications';

/** Where a panel is. One that has been closed is nowhere. */
export type PanelColumn = vscode.ViewColumn | undefined;

function columnBeside(panel: PanelColumn): vscode.ViewColumn {
  const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== panel);
  return other?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** Unlike `showTextDocument`, this opens files of any size. */
export async function showBeside(
  panel: PanelColumn,
  uri: vscode.Uri,
  { line, encoding, preview }: { line?: number; encoding?: string; preview?: boolean } = {},
): Promise<void> {
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);
  await decodeAsJoined(uri, encoding);
  await vscode.commands.executeCommand('vscode.open', uri, { viewColumn: columnBeside(panel), selection, preview });
}

export async function showAsText(panel: PanelColumn, uri: vscode.Uri): Promise<void> {
  await vscode.commands.executeCommand('vscode.openWith', uri, 'default', columnBeside(panel));
}

/** Opens what VS Code can show, and offers the rest to the program that can. A user who has moved on is only told. */
export async function showSaved(panel: PanelColumn, file: vscode.Uri): Promise<void> {
  if (panel !== undefined && isPlainText(file.path) && !isFolder(file.fsPath)) await showBeside(panel, file);
  else void offerToOpen(file, t('saved', { file: path.basename(file.fsPath) }));
}

export const offerToOpen = reportingErrors(async (file: vscode.Uri, news: string) => {
  // A remote file is out of reach of the programs on the user's own machine.
  const actions = vscode.env.remoteName ? [] : [t('open')];
  if (await vscode.window.showInformationMessage(unlinked(news), ...actions)) await openOutside(file);
});

/** `openExternal` percent-encodes the path, which Windows decodes only where it is ASCII (microsoft/vscode#85930). */
async function openOutside(file: vscode.Uri): Promise<void> {
  if (process.platform !== 'win32') return void (await vscode.env.openExternal(file));
  const explorer = path.join(process.env.SystemRoot!, 'explorer.exe');
  // Explorer splits what is not quoted at commas, and no Windows path holds a quote. No shell sees it.
  const options = { windowsVerbatimArguments: true, detached: true, stdio: 'ignore' } as const;
  await once(spawn(explorer, [`"${file.fsPath}"`], options), 'spawn');
}
