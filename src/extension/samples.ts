import { cp, readdir, readFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { t } from '../messages';
import { SAVED_JOIN_EDITOR } from './savedJoinEditor';

export async function openSample(context: vscode.ExtensionContext): Promise<void> {
  const picked = await vscode.window.showQuickPick(
    [
      { name: 'orders-and-products', label: t('ordersSample'), detail: t('ordersSampleDetail') },
      { name: 'users-and-logs', label: t('usersSample'), detail: t('usersSampleDetail') },
    ],
    { placeHolder: t('pickSample') },
  );
  if (picked) await openCopy(context, context.asAbsolutePath(path.join('media', 'samples', picked.name)));
}

/** Opens a folder's join from a copy, which the user is free to edit. An edited copy is kept, and another made. */
async function openCopy(context: vscode.ExtensionContext, original: string): Promise<void> {
  const name = path.basename(original);
  let copy = path.join(context.globalStorageUri.fsPath, name);
  for (let n = 2; existsSync(copy) && !(await holdsSameFiles(original, copy)); n++) {
    copy = path.join(context.globalStorageUri.fsPath, `${name}-${n}`);
  }
  await cp(original, copy, { recursive: true, force: false });
  const join = vscode.Uri.file(path.join(copy, `${name}.join.json`));
  await vscode.commands.executeCommand('vscode.openWith', join, SAVED_JOIN_EDITOR, { preview: false });
}

async function holdsSameFiles(original: string, copy: string): Promise<boolean> {
  for (const file of await readdir(original)) {
    const copied = path.join(copy, file);
    if (existsSync(copied) && !(await readFile(copied)).equals(await readFile(path.join(original, file)))) return false;
  }
  return true;
}
