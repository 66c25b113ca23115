import * as vscode from 'vscode';
import { namesServer } from '../join/address';
import { commandLine } from '../join/commandLine';
import type { Job, Join } from '../join/description';
import type { Progress } from '../join/run';
import { t } from '../messages';
import { pageHtml } from '../page';
import { connect, forwardRun, type Connection, type EditorApi, type PanelEvents } from '../protocol';
import { nameOf, requireFiles, unsavedTexts, uriOf, watchInputs } from './documents';
import { EngineProcess } from './engineProcess';
import { HadoopActions } from './hadoopActions';
import { currentLanguage, onLanguageChange } from './language';
import { Presentation } from './presentation';
import { throughPhases, withNotice } from './progressNotice';
import { reportingErrors } from './reportErrors';
import { saveHandout, saveImage, saveJoin, saveRows } from './saving';
import { serverAccess } from './serverAccess';
import { showAsText, showBeside, showSaved } from './showing';

export const PANEL_TYPE = 'cogroup.panel';

/** Where a panel's join comes from. */
export interface JoinOrigin {
  read(): Promise<Join>;
  /** The `.join.json`, if the panel is that file's editor. */
  file?: vscode.Uri;
}

const titleOf = ({ left, right }: Job): string => `${nameOf(left.path)} ⋈ ${nameOf(right.path)}`;

export function openPanel(context: vscode.ExtensionContext, join: Join): void {
  // The page is kept while hidden, because restoring it would mean running a large join again.
  const panel = vscode.window.createWebviewPanel(PANEL_TYPE, titleOf(join), vscode.ViewColumn.Active, {
    retainContextWhenHidden: true,
  });
  new JoinPanel(context, panel, { read: async () => join });
}

/** Connects one page to an engine of its own and to the editor. The page holds the join and decides when to run it. */
export class JoinPanel {
  readonly page: Connection<PanelEvents>;
  private readonly engine: EngineProcess;
  private readonly progress = new vscode.EventEmitter<Progress>();
  private readonly presentation: Presentation;
  private readonly hadoop: HadoopActions;
  private job?: Job;
  private watcher?: vscode.Disposable;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly panel: vscode.WebviewPanel,
    private readonly origin: JoinOrigin,
  ) {
    const { webview } = panel;
    let isOpen = true;
    this.page = connect<PanelEvents>(this.api(), {
      post: (packet) => isOpen && webview.postMessage(packet),
      on: (receive) => webview.onDidReceiveMessage(receive),
    });
    this.engine = new EngineProcess(
      context.asAbsolutePath('dist/engine.js'),
      {
        ...serverAccess(context),
        progress: (progress) => this.progress.fire(progress),
        hadoopProgress: (progress) => this.hadoop.progress.fire(progress),
      },
      () => void this.page.engineStopped.asEvent(),
    );
    this.progress.event((progress) => this.page.progress.asEvent(progress));
    this.hadoop = new HadoopActions(context, panel, this.engine);
    this.hadoop.progress.event((progress) => this.page.hadoopProgress.asEvent(progress));
    this.presentation = new Presentation(panel);
    panel.onDidChangeViewState(() => panel.active || this.page.presentationEnded.asEvent());
    const languageListener = onLanguageChange((language) => void this.page.languageChanged.asEvent(language));
    const trustListener = vscode.workspace.onDidGrantWorkspaceTrust(() => {
      if (this.job && namesServer(this.job)) void this.page.inputsEdited.asEvent();
    });
    panel.onDidDispose(() => {
      isOpen = false;
      void this.presentation.set(false);
      languageListener.dispose();
      trustListener.dispose();
      this.engine.dispose();
      this.watcher?.dispose();
    });
    if (!origin.file) panel.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
    loadPage(webview, context.extensionUri);
    // The engine starts up while the page does, but in a turn of its own, since forking takes a while.
    setImmediate(() => isOpen && this.engine.start());
  }

  private api(): EditorApi {
    return {
      ...forwardRun(() => this.engine.api),
      ready: () => this.origin.read(),
      preview: (job) => this.engine.api.preview(this.follow(job), unsavedTexts(job)),
      firstLines: (input) => this.engine.api.firstLines(input),
      start: (job) =>
        withNotice(this.engine.api.start(this.follow(job), unsavedTexts(job)), {
          title: titleOf(job),
          follow: throughPhases(['map', 'shuffle'], this.progress.event),
          cancel: () => this.engine.api.cancelJob(),
        }),
      cancelJob: () => this.engine.api.cancelJob(),

      saveRows: reportingErrors(async (rows) => {
        const file = await saveRows(this.context, this.job!, rows, this.engine.api, this.progress.event);
        if (file) await showSaved(this.panel, file);
      }),
      saveJoin: reportingErrors((join) => saveJoin(this.context, join, this.origin.file)),
      saveHandout: reportingErrors((join, keys) => saveHandout(this.context, this.engine.api, join, keys)),
      saveImage: reportingErrors((format, base64) => saveImage(this.context, this.job!, format, base64)),
      showJoinFile: async () => this.origin.file && showAsText(this.panel, this.origin.file),
      present: (on) => this.presentation.set(on),

      copyCommand: reportingErrors((join, tables) => {
        requireFiles(join);
        const isPowerShell = /pwsh|powershell|cmd\.exe/i.test(vscode.env.shell);
        return copy(commandLine(join, tables, isPowerShell ? 'powershell' : 'posix'));
      }),
      runOnHadoop: (request) => this.hadoop.run(request),
      cancelHadoop: () => this.engine.api.cancelHadoop(),
      exportJob: reportingErrors((join) => this.hadoop.export(join)),
      manageTrust: async () => void (await vscode.commands.executeCommand('workbench.trust.manage')),

      copyText: copy,
      reveal: ({ side, line, part }) => showBeside(this.panel, uriOf(this.job![side].path, part), line),
    };
  }

  private follow(job: Job): Job {
    if (job.left.path !== this.job?.left.path || job.right.path !== this.job.right.path) {
      this.watcher?.dispose();
      this.watcher = watchInputs([job.left.path, job.right.path], () => void this.page.inputsEdited.asEvent());
      if (!this.origin.file) this.panel.title = titleOf(job);
    }
    return (this.job = job);
  }
}

/** The page holds none of the user's text: that arrives later, as data. */
function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const root = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(root, name)).toString();
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [root] };
  webview.html = pageHtml(currentLanguage(), (nonce) => ({
    head: `<link rel="stylesheet" nonce="${nonce}" href="${asset('panel.css')}">`,
    body: `<script nonce="${nonce}" src="${asset('panel.js')}"></script>`,
  }));
}

async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(t('copied'), 3000);
}
