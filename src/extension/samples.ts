import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { inLanguage } from '../join/saved/notes';
import { t } from '../messages';
import { joinFileOf, lessonFiles, lessonFolders } from '../app/lessonFiles';
import { readSavedJoin } from '../app/savedJoinFile';
import { currentLanguage } from './language';
import { shortUriOf } from './savedJoin/copies';
import { SAVED_JOIN_EDITOR } from './savedJoin/savedJoinEditor';

/** The walkthrough takes the focus back after one of its buttons is pressed, which would close the picker. */
const STAYS_OPEN = { ignoreFocusOut: true };

export async function openSample(context: vscode.ExtensionContext): Promise<void> {
  const picked = await vscode.window.showQuickPick(
    [
      { name: 'orders-and-products', label: t('ordersSample'), detail: t('ordersSampleDetail') },
      { name: 'users-and-logs', label: t('usersSample'), detail: t('usersSampleDetail') },
    ],
    { placeHolder: t('pickSample'), ...STAYS_OPEN },
  );
  if (picked) await openCopy(context, context.asAbsolutePath(path.join('media', 'samples', picked.name)));
}

export async function openLesson(context: vscode.ExtensionContext): Promise<void> {
  const picked = await vscode.window.showQuickPick(lessonsIn(context, 'lessons'), {
    placeHolder: t('pickLesson'),
    ...STAYS_OPEN,
  });
  if (picked) await openCopy(context, picked.folder);
}

/** The lessons in a folder of `media`, by their titles. */
export async function lessonsIn(
  context: vscode.ExtensionContext,
  shelf: string,
): Promise<{ folder: string; label: string }[]> {
  const folders = await lessonFolders(context.asAbsolutePath(path.join('media', shelf)));
  return Promise.all(
    folders.map(async (folder) => {
      const { title = path.basename(folder) } = await readSavedJoin(path.join(folder, joinFileOf(folder)));
      return { folder, label: inLanguage(title, currentLanguage()) };
    }),
  );
}

/** Opens a folder's join from a copy, which the user is free to edit. An edited copy is kept, and another made. */
export async function openCopy(context: vscode.ExtensionContext, original: string): Promise<vscode.Uri> {
  const files = await lessonFiles(original, currentLanguage());
  const first = path.join(context.globalStorageUri.fsPath, path.basename(original));
  let copy = first;
  for (let n = 2; await differs(copy, files); n++) copy = `${first}-${n}`;
  await mkdir(copy, { recursive: true });
  for (const [name, text] of files) {
    if (!existsSync(path.join(copy, name))) await writeFile(path.join(copy, name), text);
  }
  const join = vscode.Uri.file(path.join(copy, joinFileOf(original)));
  await vscode.commands.executeCommand('vscode.openWith', shortUriOf(context, join), SAVED_JOIN_EDITOR, {
    preview: false,
  });
  return join;
}

async function differs(copy: string, files: Map<string, string>): Promise<boolean> {
  for (const [name, text] of files) {
    const copied = path.join(copy, name);
    if (existsSync(copied) && (await readFile(copied, 'utf8')) !== text) return true;
  }
  return false;
}
