import path from 'node:path';
import * as vscode from 'vscode';
import { inputName } from '../join/address';
import type { Input } from '../join/description';
import { INPUT_EXTENSIONS } from '../join/formats';
import { JoinError } from '../join/problem';
import { message, t } from '../messages';
import { inert } from '../messages/format';
import { canBeInput, inputFor, isOnDisk } from './documents';
import { askHdfsPath, pickTable } from './pickAddress';
import { askGlob } from './pickGlob';

const MAX_LISTED = 500;
/** JSON that is nearly always settings. Browse… still reaches it. */
const NOT_DATA = /^(package(-lock)?|[jt]sconfig.*|settings|launch|tasks|\..*|.*\.join)\.json$/;

/** A file or a folder, or else a glob or an address. */
type Choice = vscode.Uri | string;

interface Item extends vscode.QuickPickItem {
  choose?: () => Promise<Choice | undefined> | Choice;
}

const nameOf = (choice: Choice): string => inert(inputName(typeof choice === 'string' ? choice : choice.path));
/** A glob minds case on Linux, and in a search everywhere. */
const inAnyCase = (text: string): string => text.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const isDataFile = (uri: vscode.Uri): boolean =>
  uri.scheme === 'untitled' ||
  (canBeInput(uri) &&
    !NOT_DATA.test(nameOf(uri)) &&
    INPUT_EXTENSIONS.includes(path.extname(uri.path).slice(1).toLowerCase()));

/** The explorer passes the clicked file and the selection, an editor's menu passes its file, and the palette nothing. */
export async function pickInputs(
  context: vscode.ExtensionContext,
  clicked: unknown,
  selection: unknown,
): Promise<Input[] | undefined> {
  const selected = Array.isArray(selection) ? selection.filter((item) => item instanceof vscode.Uri) : [];
  const left = clicked instanceof vscode.Uri ? clicked : (selected[0] ?? (await pickOne(context, t('pickLeft'))));
  if (!left) return undefined;
  const others = selected.filter((uri) => uri.toString() !== left.toString());
  if (others.length > 0) return [left, ...others].map(inputOf);
  const right = await pickOne(context, t('pickRight', { file: nameOf(left) }), { left });
  return right ? [left, right].map(inputOf) : undefined;
}

export const pickReplacement = (context: vscode.ExtensionContext, replaced: string): Promise<Input | undefined> =>
  pickNear(context, t('pickReplacement', { file: nameOf(replaced) }), replaced);

export async function pickNear(
  context: vscode.ExtensionContext,
  placeHolder: string,
  input: string,
): Promise<Input | undefined> {
  const near = isOnDisk(input) ? vscode.Uri.file(input) : undefined;
  const picked = await pickOne(context, placeHolder, { near });
  return picked === undefined ? undefined : inputOf(picked);
}

function inputOf(choice: Choice): Input {
  if (typeof choice === 'string') return { path: choice };
  if (!canBeInput(choice)) throw new JoinError(message('notOnThisMachine'));
  return inputFor(choice);
}

async function pickOne(
  context: vscode.ExtensionContext,
  placeHolder: string,
  { left, near: file = left instanceof vscode.Uri ? left : undefined }: { left?: Choice; near?: vscode.Uri } = {},
): Promise<Choice | undefined> {
  const browse = (canSelectFolders: boolean) => async () => {
    const defaultUri = file?.scheme === 'file' ? vscode.Uri.joinPath(file, '..') : undefined;
    const kind = { canSelectFolders, canSelectFiles: !canSelectFolders };
    return (await vscode.window.showOpenDialog({ title: placeHolder, defaultUri, ...kind }))?.[0];
  };
  const others: Item[] = [
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...(left ? [{ label: t('selfJoin'), description: nameOf(left), choose: () => left }] : []),
    { label: t('browse'), alwaysShow: true, choose: browse(false) },
    { label: t('browseFolders'), alwaysShow: true, choose: browse(true) },
    { label: t('globFiles'), alwaysShow: true, choose: () => askGlob(file) },
    { label: t('mysqlTable'), alwaysShow: true, choose: () => pickTable(context) },
    { label: t('hdfsPath'), alwaysShow: true, choose: askHdfsPath },
  ];
  const items = fileItems(file, left instanceof vscode.Uri ? left : undefined).then((files) => [...files, ...others]);
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  return picked?.choose?.();
}

async function fileItems(near?: vscode.Uri, chosen?: vscode.Uri): Promise<Item[]> {
  const listed = new Set([chosen?.toString()]);
  const section = (label: string, uris: vscode.Uri[]): Item[] => {
    const fresh = uris.filter((uri) => isDataFile(uri) && !listed.has(uri.toString()) && listed.add(uri.toString()));
    const items = fresh.map((uri) => ({ label: nameOf(uri), description: inert(folderOf(uri)), choose: () => uri }));
    return items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [];
  };
  const inWorkspace = await vscode.workspace.findFiles(
    `**/*.{${inAnyCase(INPUT_EXTENSIONS.join())}}`,
    '**/{node_modules,.git}/**',
    MAX_LISTED,
  );
  return [
    ...section(t('openFiles'), openFiles()),
    ...section(t('sameFolder'), await siblingsOf(near)),
    ...section(
      t('inWorkspace'),
      inWorkspace.sort((a, b) => a.path.localeCompare(b.path)),
    ),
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
  // The folder of an input that is being replaced may have gone with it.
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  return entries.filter(([, type]) => type & vscode.FileType.File).map(([name]) => vscode.Uri.joinPath(folder, name));
}
