import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { problemOf } from '../../join/problem';
import { t, translate } from '../../messages';
import { listFiles } from '../../tables/storage/listing';

const NAMES_SHOWN = 4;

/** Asks for a pattern, and says what it matches as it is typed. It starts as that of the files like `near`. */
export async function askGlob(near?: vscode.Uri): Promise<string | undefined> {
  const file = near?.scheme === 'file' ? near : undefined;
  const workspace = file ? vscode.workspace.getWorkspaceFolder(file) : vscode.workspace.workspaceFolders?.[0];
  const top = workspace?.uri.fsPath ?? (file ? path.dirname(file.fsPath) : homedir());
  const folder = file ? path.relative(top, path.dirname(file.fsPath)) : '';
  const typed = await vscode.window.showInputBox({
    prompt: t('globPrompt', { folder: path.basename(top) }),
    value: path.join(folder, `*${path.extname(file?.fsPath ?? '') || '.csv'}`),
    ignoreFocusOut: true,
    validateInput: (text) => describeMatches(path.resolve(top, text.trim())),
  });
  return typed === undefined ? undefined : path.resolve(top, typed.trim());
}

async function describeMatches(glob: string): Promise<string | vscode.InputBoxValidationMessage> {
  try {
    const parts = (await listFiles(glob, path.basename(glob)))?.map(({ part }) => part);
    if (!parts) return t('globNeedsWildcard');
    const names = parts.length > NAMES_SHOWN ? [...parts.slice(0, NAMES_SHOWN), '…'] : parts;
    const message = t('globMatches', { count: parts.length, names });
    return { message, severity: vscode.InputBoxValidationSeverity.Info };
  } catch (error) {
    return translate(problemOf(error).message);
  }
}
