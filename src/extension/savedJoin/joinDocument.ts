import path from 'node:path';
import * as vscode from 'vscode';
import { portable, readSavedJoin } from '../../app/savedJoinFile';
import { written } from '../../join/chain';
import type { Join } from '../../join/description';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { changedFields, isExploring, keepExploring, withChanges, type Exploration } from './joinText';

/** Keeps a `.join.json` in step with its panel. Changes are edits to its text, so VS Code saves, undoes and reverts them. */
export class JoinDocument {
  private readonly edited = new vscode.EventEmitter<void>();
  /** The text was changed, and not by this panel. */
  readonly onEdited = this.edited.event;
  private readonly listeners: vscode.Disposable;
  private ownText?: string;
  private explored?: Exploration;
  private pending: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly document: vscode.TextDocument,
    /** Where it is on disk. */
    readonly file: vscode.Uri,
    panel: vscode.WebviewPanel,
    private readonly isSample: boolean,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document: changed, contentChanges }) => {
        if (changed !== document || contentChanges.length === 0 || document.getText() === this.ownText) return;
        this.ownText = undefined;
        this.edited.fire();
      }),
      vscode.workspace.onWillSaveTextDocument((save) => {
        const isAsked = save.reason === vscode.TextDocumentSaveReason.Manual && panel.active;
        if (save.document === document && isAsked) save.waitUntil(this.inTurn(() => this.write(this.explored?.join)));
      }),
    );
  }

  get uri(): vscode.Uri {
    return this.document.uri;
  }

  /** The file's join, with whatever the user is trying out on it. */
  async read(): Promise<Join> {
    const saved = await this.readSaved();
    this.explored &&= keepExploring(this.explored, saved);
    return this.explored?.join ?? saved;
  }

  change(join: Join): Promise<void> {
    return this.inTurn(async () => {
      const saved = await this.readSaved();
      const isLesson = this.isSample || saved.notes !== undefined;
      if (isLesson && isExploring(changedFields(written(saved), written(join)))) this.explored = { saved, join };
      else await this.write(join);
    });
  }

  async save(join: Join): Promise<void> {
    await this.inTurn(() => this.write(join));
    await this.document.save();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private readSaved(): Promise<Join> {
    return readSavedJoin(this.file.fsPath, this.document.getText());
  }

  /** Each edit is worked out from the text that the last one left. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.pending.then(work);
    this.pending = Promise.allSettled([done]);
    return done;
  }

  private async write(join?: Join): Promise<void> {
    this.explored = undefined;
    if (!join) return;
    const { document, file } = this;
    const asWritten = (each: Join) => written(portable(each, file.fsPath));
    const changes = changedFields(asWritten(await this.readSaved()), asWritten(join));
    if (changes.length === 0) return;
    const text = document.getText();
    this.ownText = withChanges(text, changes).replace(/\r?\n/g, document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n');
    const edit = new vscode.WorkspaceEdit();
    edit.replace(
      document.uri,
      new vscode.Range(document.positionAt(0), document.positionAt(text.length)),
      this.ownText,
    );
    if (!(await vscode.workspace.applyEdit(edit)))
      throw new JoinError(message('joinNotChanged', { file: path.basename(file.fsPath) }));
  }
}
