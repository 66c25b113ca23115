import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Connection } from '../../join/channel';
import type { Join } from '../../join/description';
import { takeSnapshot } from '../../join/run/snapshot';
import { cancelled } from '../../join/problem';
import { briefOf, type Exercise } from '../../lab/exercise';
import { starterFor } from '../../lab/starter';
import type { LabApi, PanelEvents } from '../../protocol';
import { errorCode, explainFileError } from '../../tables/storage/fileErrors';
import { unsavedTexts, watchInputs } from '../documents';
import type { EngineProcess } from '../engineProcess';
import { currentLanguage } from '../language';
import { reportingErrors } from '../notifications';
import { saveHandout } from '../saving';
import { showBeside } from '../showing';

/** What a lab needs of its panel. */
interface Surroundings {
  page: () => Connection<PanelEvents>;
  engine: () => EngineProcess;
  /** The `.join.json`, if the panel is that file's editor. */
  joinFile?: vscode.Uri;
}

/** Connects a panel's Lab tab to the answer's file, which lies beside the saved join. */
export class PanelLab {
  static readonly open = new Set<PanelLab>();
  /** The page has opened its Lab tab. */
  isStarted = false;
  private readonly pageIsListening: Promise<unknown>;
  private lab?: { join: Join; exercise: Exercise };
  private watcher?: vscode.Disposable;

  constructor(
    private readonly context: vscode.ExtensionContext,
    readonly panel: vscode.WebviewPanel,
    readonly surroundings: Surroundings,
  ) {
    this.pageIsListening = new Promise((resolve) => panel.webview.onDidReceiveMessage(resolve));
    PanelLab.open.add(this);
    panel.onDidDispose(() => {
      PanelLab.open.delete(this);
      this.watcher?.dispose();
    });
  }

  async start(): Promise<void> {
    await this.pageIsListening;
    await this.surroundings.page().labAsked.asEvent();
  }

  api(): LabApi {
    const { engine, page } = this.surroundings;
    return {
      setExercise: async (join) => {
        this.isStarted = true;
        this.lab = { join, exercise: await engine().api.setExercise(join, unsavedTexts(join)) };
        this.watcher ??= watchInputs([this.answerFile.fsPath], () => void page().answerEdited.asEvent());
        return briefOf(this.lab.exercise);
      },
      markAnswer: async () => {
        const isOpen = ({ uri }: vscode.TextDocument): boolean => uri.toString() === this.answerFile.toString();
        const answer = vscode.workspace.textDocuments.find(isOpen) ?? (await this.openAnswer());
        return engine().api.markAnswer(answer.getText());
      },
      showAnswer: reportingErrors(async (line) => {
        await showBeside(this.panel.viewColumn, (await this.openAnswer()).uri, {
          line: line ?? undefined,
          preview: false,
        });
      }),
      saveLabPage: reportingErrors(() => {
        const { join, exercise } = this.current();
        const taken = takeSnapshot(engine().api, join);
        return engine().finishing(taken.then((snapshot) => saveHandout(this.context, join, snapshot, exercise)));
      }),
    };
  }

  private current(): { join: Join; exercise: Exercise } {
    if (!this.lab) throw cancelled();
    return this.lab;
  }

  private get answerFile(): vscode.Uri {
    const { fsPath } = this.surroundings.joinFile!;
    return vscode.Uri.file(path.join(path.dirname(fsPath), `${path.basename(fsPath, '.join.json')}.answer.js`));
  }

  /** Writes the starter, unless the student's work is already there. */
  private async openAnswer(): Promise<vscode.TextDocument> {
    const { join, exercise } = this.current();
    const file = this.answerFile.fsPath;
    await writeFile(file, starterFor(exercise, join, currentLanguage()), { flag: 'wx' }).catch((error: unknown) => {
      if (errorCode(error) !== 'EEXIST') throw explainFileError(error, 'cannotWrite', file);
    });
    return vscode.workspace.openTextDocument(this.answerFile);
  }
}
