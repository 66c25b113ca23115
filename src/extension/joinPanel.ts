import * as vscode from 'vscode';
import { namesServer } from '../join/inputs/address';
import { inputsOf, jobOf, newJoin, type Input, type Job, type Join } from '../join/description';
import { newDiff } from '../join/diff/options';
import type { Progress } from '../join/run/run';
import type { Snapshot } from '../join/run/snapshot';
import { t } from '../messages';
import { inert } from '../messages/format';
import { forwardRun, type EditorApi, type OnStage, type PanelEvents } from '../protocol';
import { connect, type Connection } from '../join/channel';
import { copyCommand, copyText } from './clipboard';
import { nameOf, requireFiles, unsavedOf, unsavedTexts, uriOf } from './documents';
import { EngineProcess } from './engineProcess';
import { HadoopActions } from './hadoopActions';
import type { JoinDocument } from './savedJoin/joinDocument';
import { PanelLab } from './lab/panelLab';
import { onLanguageChange } from './language';
import { reportingErrors } from './notifications';
import { loadPage } from './panelPage';
import { pickNear, pickReplacement } from './picking/pickInputs';
import { Presentation } from './presentation';
import { throughPhases, withNotice } from './progressNotice';
import { saveHandout, saveImage, saveJoin, saveRows } from './saving';
import { serverAccess } from './serverAccess';
import { currentSettings, openSetting } from './settings';
import { showAsText, showBeside, showSaved, type PanelColumn } from './showing';
import { snapshotOfSteps } from './snapshots';
import { WatchedInputs } from './watchedInputs';

export const PANEL_TYPE = 'cogroup.panel';

/** Where a panel's join comes from. */
export interface JoinOrigin {
  read(engine: EngineProcess): Promise<Join>;
  /** The `.join.json`, if the panel is that file's editor. */
  document?: JoinDocument;
}

const titleOf = (inputs: Input[], isDiff: boolean): string => inert(inputs.map(nameOf).join(isDiff ? ' ↔ ' : ' ⋈ '));

export function openPanel(context: vscode.ExtensionContext, inputs: Input[], isDiff = false): void {
  // The page is kept while hidden, because restoring it would mean running a large join again.
  const panel = vscode.window.createWebviewPanel(PANEL_TYPE, titleOf(inputs, isDiff), vscode.ViewColumn.Active, {
    retainContextWhenHidden: true,
  });
  new JoinPanel(context, panel, {
    read: async (engine) =>
      inputs.length === 2
        ? (isDiff ? newDiff : newJoin)(inputs[0]!, inputs[1]!)
        : engine.api.proposeChain(inputs, unsavedOf(inputs)),
  });
}

/** Connects one page to an engine of its own and to the editor. The page holds the join and decides when to run it. */
export class JoinPanel {
  readonly page: Connection<PanelEvents>;
  private readonly engine: EngineProcess;
  private readonly progress = new vscode.EventEmitter<Progress>();
  private readonly presentation: Presentation;
  private readonly hadoop: HadoopActions;
  private readonly inputs: WatchedInputs;
  private isOpen = true;
  /** The step on show. */
  private job?: Job;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly panel: vscode.WebviewPanel,
    private readonly origin: JoinOrigin,
  ) {
    const { webview } = panel;
    this.page = connect<PanelEvents>(this.api(), {
      post: (packet) => this.isOpen && webview.postMessage(packet),
      on: (receive) => webview.onDidReceiveMessage(receive),
    });
    this.engine = this.newEngine(() => void this.page.engineStopped.asEvent());
    this.progress.event((progress) => this.page.progress.asEvent(progress));
    this.hadoop = new HadoopActions(context, { title: () => panel.title, column: () => this.column }, this.engine);
    this.hadoop.progress.event((progress) => this.page.hadoopProgress.asEvent(progress));
    this.presentation = new Presentation(panel);
    panel.onDidChangeViewState(() => panel.active || this.page.presentationEnded.asEvent());
    this.inputs = new WatchedInputs(
      {
        edited: () => void this.page.inputsEdited.asEvent(),
        moved: (paths) => void this.page.inputsMoved.asEvent(paths),
      },
      origin.document?.file,
    );
    const listeners = vscode.Disposable.from(
      onLanguageChange((language) => void this.page.languageChanged.asEvent(language)),
      vscode.workspace.onDidGrantWorkspaceTrust(() => {
        if (this.job && namesServer(this.job)) void this.page.inputsEdited.asEvent();
      }),
      this.inputs,
    );
    panel.onDidDispose(() => {
      this.isOpen = false;
      void this.presentation.set(false);
      listeners.dispose();
      void this.engine.dispose();
    });
    if (!origin.document) panel.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
    loadPage(webview, context.extensionUri);
    // The engine starts up while the page does, but in a turn of its own, since forking takes a while.
    setImmediate(() => this.isOpen && this.engine.start());
  }

  private get column(): PanelColumn {
    return this.isOpen ? (this.panel.viewColumn ?? vscode.ViewColumn.Active) : undefined;
  }

  private api(): EditorApi {
    const { document } = this.origin;
    /** Closing the panel does not stop it. */
    const errand = <Args extends unknown[]>(action: (...args: Args) => Promise<void>) =>
      reportingErrors((...args: Args) => this.engine.finishing(action(...args)));
    return {
      ...forwardRun(() => this.engine.api),
      ...new PanelLab(this.context, this.panel, {
        page: () => this.page,
        engine: () => this.engine,
        joinFile: document?.file,
      }).api(),
      ready: async () => this.follow(await this.origin.read(this.engine)),
      joinChanged: reportingErrors(async (join) => {
        this.follow(join);
        if (!document) return;
        requireFiles(join);
        await document.change(join);
      }),
      pickInput: reportingErrors((replaced) => pickReplacement(this.context, replaced)),
      pickAddition: reportingErrors(() => pickNear(this.context, t('pickAddition'), this.inputs.all.at(-1)!.path)),
      preview: (job) => this.engine.api.preview((this.job = job), unsavedTexts(job)),
      firstLines: (input) => this.engine.api.firstLines(input),
      start: (job, areInputsUnchanged) =>
        this.running(
          job,
          this.engine.api.start((this.job = job), unsavedTexts(job), currentSettings(), areInputsUnchanged),
        ),
      countSteps: (chain, areInputsUnchanged, mostBytes) =>
        this.running(
          chain,
          this.engine.api.countSteps(
            chain,
            unsavedTexts(chain),
            currentSettings(),
            areInputsUnchanged,
            mostBytes ?? undefined,
          ),
        ),
      recordsBehind: (row) => this.engine.api.recordsBehind(row),
      cancelJob: () => this.engine.api.cancelJob(),

      saveRows: errand(async (rows) => {
        const file = await saveRows(this.context, this.job!, rows, this.engine.api, this.progress.event);
        if (file) await showSaved(this.column, file);
      }),
      saveJoin: reportingErrors((join) => saveJoin(this.context, join, document)),
      saveHandout: errand(async (join, onStage) => saveHandout(this.context, join, await this.snapshot(join, onStage))),
      saveImage: reportingErrors((format, base64) => saveImage(this.context, this.job!, format, base64)),
      showJoinFile: async () => document && showAsText(this.column, document.uri),
      present: (on) => this.presentation.set(on),

      copyCommand: reportingErrors(copyCommand),
      runOnHadoop: (request) => this.hadoop.run(request),
      cancelHadoop: () => this.engine.api.cancelHadoop(),
      exportJob: errand((join) => this.hadoop.export(join)),
      manageTrust: async () => void (await vscode.commands.executeCommand('workbench.trust.manage')),
      openSetting,

      copyText,
      reveal: (place) => {
        const { path, encoding } = 'input' in place ? this.inputs.all[place.input]! : this.job![place.side];
        return showBeside(this.column, uriOf(path, place.part), { line: place.line, encoding });
      },
    };
  }

  private newEngine(onCrash?: () => void): EngineProcess {
    return new EngineProcess(
      this.context.asAbsolutePath('dist/engine.js'),
      {
        ...serverAccess(this.context),
        progress: (progress) => this.progress.fire(progress),
        hadoopProgress: (progress) => this.hadoop.progress.fire(progress),
      },
      onCrash,
    );
  }

  /** An engine serves one step at a time, and the page goes on asking its own. So a chain's other steps get a spare. */
  private snapshot(join: Join, onStage: OnStage): Promise<Snapshot> {
    const spare = this.newEngine();
    return snapshotOfSteps(join, onStage, this.engine.api, async (step) => {
      await this.running(step, spare.api.start(jobOf(step), unsavedTexts(step), currentSettings(), true), spare);
      return spare.api;
    }).finally(() => spare.dispose());
  }

  private running<Result>(job: Job, work: Promise<Result>, engine = this.engine): Promise<Result> {
    return withNotice(work, {
      title: titleOf(inputsOf(job), !!job.diff),
      follow: throughPhases(['map', 'shuffle'], this.progress.event),
      cancel: () => engine.api.cancelJob(),
    });
  }

  private follow(join: Join): Join {
    if (this.inputs.follow(inputsOf(join)) && !this.origin.document)
      this.panel.title = titleOf(this.inputs.all, !!join.diff);
    return join;
  }
}
