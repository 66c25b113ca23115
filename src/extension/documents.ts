import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { isAddress, shownName } from '../join/inputs/address';
import { inputsOf, type Input, type Job, type UnsavedTexts } from '../join/description';
import { encodingName } from '../join/inputs/encodings';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { globOf } from '../tables/storage/globs';
import { wouldBeListed } from '../tables/storage/listing';
import { editorEncoding, soundText } from './encodings';

const UNTITLED = 'untitled:';
const TYPING_PAUSE_MS = 150;

/** An input's path is its file's or, for a document that has never been saved, its URI. */
export const pathOf = (uri: vscode.Uri): string => (uri.scheme === 'untitled' ? UNTITLED + uri.path : uri.fsPath);
export const isUntitled = (input: string): boolean => input.startsWith(UNTITLED);

export function uriOf(input: string, part = ''): vscode.Uri {
  return isUntitled(input)
    ? vscode.Uri.from({ scheme: 'untitled', path: input.slice(UNTITLED.length) })
    : vscode.Uri.file(path.join(globOf(input)?.folder ?? input, part));
}

export const nameOf = (input: Input): string =>
  shownName(isUntitled(input.path) ? { path: uriOf(input.path).path } : input);
export const isOnDisk = (input: string): boolean => !isUntitled(input) && !isAddress(input);
export const isFolder = (file: string): boolean => existsSync(file) && statSync(file).isDirectory();
export const canBeInput = ({ scheme }: vscode.Uri): boolean => scheme === 'file' || scheme === 'untitled';
const isAt = (uri: vscode.Uri, input: string): boolean => canBeInput(uri) && path.relative(pathOf(uri), input) === '';
const documentAt = (input: string) => vscode.workspace.textDocuments.find(({ uri }) => isAt(uri, input));

/** A file as an input, in the encoding that VS Code has for it. */
export function inputFor(uri: vscode.Uri): Input {
  const encoding = editorEncoding(uri);
  return encoding === 'utf8'
    ? { path: pathOf(uri) }
    : { path: pathOf(uri), encoding: encodingName(encoding) ?? encoding };
}

/** A saved join or a command cannot name a document that was never saved. */
export function requireFiles(job: Job): void {
  if (inputsOf(job).some((input) => isUntitled(input.path))) throw new JoinError(message('saveInputsFirst'));
}

export const unsavedTexts = (job: Job): UnsavedTexts => unsavedOf(inputsOf(job));

export function unsavedOf(inputs: Input[]): UnsavedTexts {
  const texts: UnsavedTexts = {};
  for (const [n, input] of inputs.entries()) {
    const document = documentAt(input.path);
    if (document && (document.isDirty || document.isUntitled))
      texts[input.path] = soundText(document, n === 0 ? 'left' : 'right', input.encoding);
  }
  return texts;
}

/** Where a file is after a rename, of itself or of a folder above it. Nothing if that left it alone. */
export function movedTo(file: string, { files }: vscode.FileRenameEvent): string | undefined {
  for (const { oldUri, newUri } of files) {
    const below = path.relative(oldUri.fsPath, file);
    const isBelow = below.split(path.sep)[0] !== '..' && !path.isAbsolute(below);
    if (isOnDisk(file) && oldUri.scheme === 'file' && isBelow) return path.join(newUri.fsPath, below);
  }
  return undefined;
}

/** Whole folders, since a file's own name may hold the characters of a glob. Partitions lie in folders below. */
function watchedFor(input: string): vscode.RelativePattern {
  const glob = globOf(input);
  const folder = glob?.folder ?? (isFolder(input) ? input : path.dirname(input));
  const isDeep = glob ? /\/|=|\*\*/.test(glob.pattern) : folder === input;
  return new vscode.RelativePattern(vscode.Uri.file(folder), isDeep ? '**/*' : '*');
}

/** Calls back when an input changes, in an editor or on disk, once the typing pauses. */
export function watchInputs(inputs: string[], onEdit: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const isRead = async (uri: vscode.Uri, input: string): Promise<boolean> =>
    isAt(uri, input) || (uri.scheme === 'file' && isOnDisk(input) && wouldBeListed(input, uri.fsPath));
  let isDisposed = false;
  const changed = async (uri: vscode.Uri): Promise<void> => {
    if (!(await Promise.all(inputs.map((input) => isRead(uri, input)))).includes(true) || isDisposed) return;
    clearTimeout(timer);
    timer = setTimeout(onEdit, TYPING_PAUSE_MS);
  };
  const watchers = inputs.filter(isOnDisk).map((input) => vscode.workspace.createFileSystemWatcher(watchedFor(input)));
  return vscode.Disposable.from(
    ...watchers.flatMap((watcher) => [
      watcher,
      watcher.onDidChange(changed),
      watcher.onDidCreate(changed),
      watcher.onDidDelete(changed),
    ]),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) void changed(document.uri);
    }),
    {
      dispose() {
        isDisposed = true;
        clearTimeout(timer);
      },
    },
  );
}
