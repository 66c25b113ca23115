import { effect } from '@preact/signals';
import { message } from '../src/messages';
import { languageFor } from '../src/messages/languages';
import type { EditorApi, PanelEvents, StoredPanel } from '../src/protocol';
import { connect } from '../src/join/channel';
import { Toolbar } from './controls/Toolbar';
import { mount, prefersReducedMotion } from './mount';
import { setLanguage } from './state/language';
import { Panel } from './state/panel';
import { EditorSession } from './state/session';
import { createView, viewState, type ViewState } from './state/view';

const vscode = acquireVsCodeApi<StoredPanel<Partial<ViewState>>>();
const stored = vscode.getState();

const events: PanelEvents = {
  progress: (progress) => session.runner.showProgress(progress),
  hadoopProgress: (progress) => panel.hadoop!.showProgress(progress),
  inputsEdited: () => session.runner.inputsEdited(),
  inputsMoved: (paths) => session.inputsMoved(paths),
  engineStopped: () => session.runner.fail({ message: message('engineStopped') }),
  presentationEnded: () => panel.present(false),
  languageChanged: setLanguage,
  joinEdited: () => void session.open(),
  labAsked: () => panel.lab!.start(),
  answerEdited: () => void panel.lab!.mark(),
};

const editor = connect<EditorApi>(events, {
  post: (packet) => vscode.postMessage(packet),
  on: (receive) => addEventListener('message', (event) => receive(event.data)),
});

const session = new EditorSession(editor);
const view = createView(stored?.view);
const { copyText, saveImage, present } = editor;
const panel = new Panel(editor, session, view, { copyText, saveImage, present, prefersReducedMotion, lab: editor });
setLanguage(languageFor(document.documentElement.lang));
mount(panel, () => session.opened.value && <Toolbar session={session} />);
void session.open(stored);
// Whoever compares two files came for what changed. A lesson starts with its story.
const stopWaiting = effect(() => {
  const opened = session.opened.value;
  if (!opened) return;
  if (!stored && opened.diff && !opened.notes) view.tab.value = 'result';
  stopWaiting();
});

effect(() => {
  const state = { join: session.draft.stated, step: session.draft.step.value, view: viewState(view) };
  if (session.opened.value) vscode.setState({ opened: session.opened.value, ...state });
});
