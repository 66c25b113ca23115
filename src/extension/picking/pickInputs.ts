import path from 'node:path';
import * as vscode from 'vscode';
import { inputName, isAddress } from '../../join/inputs/address';
import { DATABASES, type DatabaseKind } from '../../join/inputs/databaseAddress';
import type { Input } from '../../join/description';
import { INPUT_EXTENSIONS } from '../../join/inputs/formats';
import { JoinError } from '../../join/problem';
import { message, t } from '../../messages';
import { inert } from '../../messages/format';
import { canBeInput, inputFor, isUntitled, nameOf, uriOf } from '../documents';
import { askHdfsPath, pickTable } from './pickAddress';
import { askGlob } from './pickGlob';
import { sqliteTables, withTable } from './pickSqlite';

const MAX_LISTED = 500;
/** JSON that is nearly always settings. Browse… still reaches it. */
const NOT_DATA = /^(package(-lock)?|[jt]sconfig.*|settings|launch|tasks|\..*|.*\.join)\.json$/;

/** A file or a folder, a glob or an address, or an input that needs no more questions. */
type Choice = vscode.Uri | string | Input;

interface Item extends vscode.QuickPickItem {
  choose?: () => Promise<Choice | undefined> | Choice;
}

const labelOf = (input: Input): string => inert(nameOf(input));
const fileName = ({ path }: vscode.Uri): string => inert(inputName(path));
/** A glob minds case on Linux, and in a search everywhere. */
const inAnyCase = (text: string): string => text.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const isDataFile = (uri: vscode.Uri): boolean =>
  uri.scheme === 'untitled' ||
  (canBeInput(uri) &&
    !NOT_DATA.test(fileName(uri)) &&
    INPUT_EXTENSIONS.includes(path.extname(uri.path).slice(1).toLowerCase()));

/** What is asked for the first input and the second, and what choosing the first again is called. */
const PROMPTS = {
  join: { first: 'pickLeft', second: 'pickRight', again: 'selfJoin' },
  diff: { first: 'pickOld', second: 'pickNew', again: 'sameFile' },
} as const;
type Purpose = keyof typeof PROMPTS;

/** The explorer passes the clicked file and the selection, an editor's menu passes its file, and the palette nothing. */
export async function pickInputs(
  context: vscode.ExtensionContext,
  clicked: unknown,
  selection: unknown,
  purpose: Purpose = 'join',
): Promise<Input[] | undefined> {
  const selected = Array.isArray(selection) ? selection.filter((item) => item instanceof vscode.Uri) : [];
  const first = clicked instanceof vscode.Uri ? clicked : selected[0];
  const others = selected.filter((uri) => uri.toString() !== first?.toString());
  if (purpose === 'diff' && others.length > 1) throw new JoinError(message('diffTakesTwo'));
  const prompts = PROMPTS[purpose];
  const inputs: Input[] = [];
  for (const uri of [first, ...others]) {
    const input = await (uri ? inputOf(context, uri) : pickOne(context, t(prompts.first)));
    if (!input) return undefined;
    inputs.push(input);
  }
  if (inputs.length > 1) return inputs;
  const left = inputs[0]!;
  const right = await pickOne(context, t(prompts.second, { file: labelOf(left) }), left.path, left, purpose);
  return right && [left, right];
}

export const pickReplacement = (context: vscode.ExtensionContext, replaced: string): Promise<Input | undefined> =>
  pickNear(context, t('pickReplacement', { file: labelOf({ path: replaced }) }), replaced);

export const pickNear = (
  context: vscode.ExtensionContext,
  placeHolder: string,
  input: string,
): Promise<Input | undefined> => pickOne(context, placeHolder, input);

async function inputOf(context: vscode.ExtensionContext, choice: Choice): Promise<Input | undefined> {
  if (typeof choice === 'string') return { path: choice };
  if (!(choice instanceof vscode.Uri)) return choice;
  if (!canBeInput(choice)) throw new JoinError(message('notOnThisMachine'));
  return withTable(context, inputFor(choice));
}

/** What lies `near` an input comes first: the other tables of a SQLite file, and then the files beside it. */
async function pickOne(
  context: vscode.ExtensionContext,
  placeHolder: string,
  near?: string,
  left?: Input,
  purpose: Purpose = 'join',
): Promise<Input | undefined> {
  const file =
    near === undefined || isAddress(near) ? undefined : isUntitled(near) ? uriOf(near) : vscode.Uri.file(near);
  const browse = (canSelectFolders: boolean) => async () => {
    const defaultUri = file?.scheme === 'file' ? vscode.Uri.joinPath(file, '..') : undefined;
    const kind = { canSelectFolders, canSelectFiles: !canSelectFolders };
    return (await vscode.window.showOpenDialog({ title: placeHolder, defaultUri, ...kind }))?.[0];
  };
  const others: Item[] = [
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...(left ? [{ label: t(PROMPTS[purpose].again), description: labelOf(left), choose: () => left }] : []),
    { label: t('browse'), alwaysShow: true, choose: browse(false) },
    { label: t('browseFolders'), alwaysShow: true, choose: browse(true) },
    { label: t('globFiles'), alwaysShow: true, choose: () => askGlob(file) },
    ...(Object.keys(DATABASES) as DatabaseKind[]).map((kind) => ({
      label: t('databaseTable', { product: DATABASES[kind].product }),
      alwaysShow: true,
      choose: () => pickTable(context, kind),
    })),
    { label: t('hdfsPath'), alwaysShow: true, choose: askHdfsPath },
  ];
  const listed = Promise.all([tableItems(context, near, left), fileItems(file, left && file)]);
  const items = listed.then((sections) => [...sections.flat(), ...others]);
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  const choice = await picked?.choose?.();
  return choice === undefined ? undefined : inputOf(context, choice);
}

async function tableItems(context: vscode.ExtensionContext, path?: string, chosen?: Input): Promise<Item[]> {
  if (path === undefined) return [];
  // A file that cannot be read may be the very one that is being replaced.
  const tables = (await sqliteTables(context, path).catch(() => [])).filter((table) => table !== chosen?.table);
  const items = tables.map((table) => ({ label: inert(table), choose: () => ({ path, table }) }));
  return items.length > 0
    ? [{ label: inert(inputName(path)), kind: vscode.QuickPickItemKind.Separator }, ...items]
    : [];
}

async function fileItems(near?: vscode.Uri, chosen?: vscode.Uri): Promise<Item[]> {
  const listed = new Set([chosen?.toString()]);
  const section = (label: string, uris: vscode.Uri[]): Item[] => {
    const fresh = uris.filter((uri) => isDataFile(uri) && !listed.has(uri.toString()) && listed.add(uri.toString()));
    const items = fresh.map((uri) => ({ label: fileName(uri), description: inert(folderOf(uri)), choose: () => uri }));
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
