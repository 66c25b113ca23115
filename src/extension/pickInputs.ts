import path from 'node:path';
import * as vscode from 'vscode';
import type { Both } from '../join/description';
import { INPUT_EXTENSIONS } from '../join/formats';
import { JoinError } from '../join/problem';
import { message, t } from '../messages';
import { canBeInput } from './documents';

const MAX_LISTED = 500;
/** JSON that is nearly always settings. Browse… still reaches it. */
const NOT_DATA = /^(package(-lock)?|[jt]sconfig.*|settings|launch|tasks|\..*|.*\.join)\.json$/;

interface FileItem extends vscode.QuickPickItem {
  uri?: vscode.Uri;
  browsesFolders?: boolean;
}

const nameOf = (uri: vscode.Uri): string => path.posix.basename(uri.path);
const isDataFile = (uri: vscode.Uri): boolean =>
  uri.scheme === 'untitled' ||
  (canBeInput(uri) &&
    !NOT_DATA.test(nameOf(uri)) &&
    INPUT_EXTENSIONS.includes(path.extname(uri.path).slice(1).toLowerCase()));

/** The explorer passes the clicked file and the selection, an editor's menu passes its file, and the palette nothing. */
export async function pickInputs(clicked: unknown, selection: unknown): Promise<Both<vscode.Uri> | undefined> {
  const selected = Array.isArray(selection) ? selection.filter((item) => item instanceof vscode.Uri) : [];
  if (selected.length > 2) throw new JoinError(message('selectTwoFiles', { count: selected.length }));
  const left = clicked instanceof vscode.Uri ? clicked : (selected[0] ?? (await pickFile(t('pickLeft'))));
  if (!left) return undefined;
  const right =
    selected.find((uri) => uri.toString() !== left.toString()) ??
    (await pickFile(t('pickRight', { file: nameOf(left) }), left));
  if (right && ![left, right].every(canBeInput)) throw new JoinError(message('notOnThisMachine'));
  return right && { left, right };
}

async function pickFile(placeHolder: string, left?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const picked = await vscode.window.showQuickPick(fileItems(left), {
    placeHolder,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  if (!picked || picked.uri) return picked?.uri;
  const defaultUri = left?.scheme === 'file' ? vscode.Uri.joinPath(left, '..') : undefined;
  const kind = { canSelectFolders: !!picked.browsesFolders, canSelectFiles: !picked.browsesFolders };
  return (await vscode.window.showOpenDialog({ title: placeHolder, defaultUri, ...kind }))?.[0];
}

async function fileItems(left?: vscode.Uri): Promise<FileItem[]> {
  const listed = new Set([left?.toString()]);
  const section = (label: string, uris: vscode.Uri[]): FileItem[] => {
    const fresh = uris.filter((uri) => isDataFile(uri) && !listed.has(uri.toString()) && listed.add(uri.toString()));
    const items = fresh.map((uri) => ({ label: nameOf(uri), description: folderOf(uri), uri }));
    return items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [];
  };
  const inWorkspace = await vscode.workspace.findFiles(
    `**/*.{${INPUT_EXTENSIONS.join()}}`,
    '**/{node_modules,.git}/**',
    MAX_LISTED,
  );
  return [
    ...section(t('openFiles'), openFiles()),
    ...section(t('sameFolder'), await siblingsOf(left)),
    ...section(
      t('inWorkspace'),
      inWorkspace.sort((a, b) => a.path.localeCompare(b.path)),
    ),
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...(left ? [{ label: t('selfJoin'), description: nameOf(left), uri: left }] : []),
    { label: t('browse'), alwaysShow: true },
    { label: t('browseFolders'), alwaysShow: true, browsesFolders: true },
  ];
}

function folderOf(uri: vscode.Uri): string {
  const folder = path.dirname(vscode.workspace.asRelativePath(uri));
  return folder === '.' || uri.scheme === 'untitled' ? '' : folder;
}

/** The active file first. */
function openFiles(): vscode.Uri[] {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  return [activeTabGroup.activeTab, ...all.flatMap(({ tabs }) => tabs)].flatMap((tab) =>
    tab?.input instanceof vscode.TabInputText || tab?.input instanceof vscode.TabInputCustom ? tab.input.uri : [],
  );
}

async function siblingsOf(file?: vscode.Uri): Promise<vscode.Uri[]> {
  if (file?.scheme !== 'file') return [];
  const folder = vscode.Uri.joinPath(file, '..');
  const entries = await vscode.workspace.fs.readDirectory(folder);
  return entries.filter(([, type]) => type & vscode.FileType.File).map(([name]) => vscode.Uri.joinPath(folder, name));
}
