// The copies of lessons and samples lie in the extension's storage, whose long path would fill an editor's breadcrumbs.
// Under a scheme of their own, they are only a folder and a file.
import path from 'node:path';
import * as vscode from 'vscode';

const SCHEME = 'cogroup';

const storageOf = ({ globalStorageUri }: vscode.ExtensionContext): vscode.Uri =>
  vscode.Uri.file(globalStorageUri.fsPath);

export const isCopy = (context: vscode.ExtensionContext, file: string): boolean =>
  file.startsWith(storageOf(context).fsPath);

export function shortUriOf(context: vscode.ExtensionContext, copy: vscode.Uri): vscode.Uri {
  const names = path.relative(storageOf(context).fsPath, copy.fsPath).split(path.sep);
  return vscode.Uri.from({ scheme: SCHEME, path: `/${names.join('/')}` });
}

export const fileAt = (context: vscode.ExtensionContext, uri: vscode.Uri): vscode.Uri =>
  uri.scheme === SCHEME ? vscode.Uri.joinPath(storageOf(context), uri.path) : uri;

export function registerCopies(context: vscode.ExtensionContext): vscode.Disposable {
  const { fs } = vscode.workspace;
  const at = (uri: vscode.Uri): vscode.Uri => fileAt(context, uri);
  const changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: changes.event,
    watch(uri) {
      const { dir, base } = path.parse(at(uri).fsPath);
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.file(dir), base));
      watcher.onDidChange(() => changes.fire([{ type: vscode.FileChangeType.Changed, uri }]));
      return watcher;
    },
    stat: (uri) => fs.stat(at(uri)),
    readDirectory: (uri) => fs.readDirectory(at(uri)),
    createDirectory: (uri) => fs.createDirectory(at(uri)),
    readFile: (uri) => fs.readFile(at(uri)),
    writeFile: (uri, content) => fs.writeFile(at(uri), content),
    delete: (uri, options) => fs.delete(at(uri), options),
    rename: (from, to, options) => fs.rename(at(from), at(to), options),
  };
  return vscode.workspace.registerFileSystemProvider(SCHEME, provider, {
    isCaseSensitive: process.platform === 'linux',
  });
}
