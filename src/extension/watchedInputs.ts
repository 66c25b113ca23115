import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Input } from '../join/description';
import { movedTo, watchInputs } from './documents';

interface Listener {
  edited(): void;
  /** Where each input is now, by where it was. */
  moved(paths: Record<string, string>): void;
}

const pathsOf = (inputs: Input[]): string[] => inputs.map(({ path }) => path);

/** The inputs of every step of a panel's join, watched for edits and renames. */
export class WatchedInputs {
  all: Input[] = [];
  private edits?: vscode.Disposable;
  private readonly renames: vscode.Disposable;

  constructor(
    private readonly listener: Listener,
    joinFile?: vscode.Uri,
  ) {
    this.renames = vscode.workspace.onDidRenameFiles((rename) => {
      // VS Code opens a saved join that has moved in a new panel.
      if (joinFile && movedTo(joinFile.fsPath, rename)) return;
      listener.moved(Object.fromEntries(pathsOf(this.all).map((path) => [path, movedTo(path, rename) ?? path])));
    });
  }

  /** Returns whether these are other files than before. */
  follow(inputs: Input[]): boolean {
    const areSame = isDeepStrictEqual(pathsOf(this.all), pathsOf(inputs));
    this.all = inputs;
    if (areSame) return false;
    this.edits?.dispose();
    this.edits = watchInputs(pathsOf(inputs), () => this.listener.edited());
    return true;
  }

  dispose(): void {
    this.renames.dispose();
    this.edits?.dispose();
  }
}
