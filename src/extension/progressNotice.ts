import * as vscode from 'vscode';
import type { Progress } from '../join/run';
import { t } from '../messages';
import { inert } from './reportErrors';

/** Work that ends sooner than this should not flash a notification. */
const PATIENCE_MS = 700;

interface Notice {
  title: string;
  /** The phases of this work, in order. They share the bar equally. */
  phases: Progress['phase'][];
  onProgress: vscode.Event<Progress>;
  cancel: () => Promise<void>;
}

/** Follows long work in a notification that can cancel it, which stays in sight when the panel does not. */
export async function withNotice<T>(work: Promise<T>, notice: Notice): Promise<T> {
  const timer = setTimeout(() => show(Promise.allSettled([work]), notice), PATIENCE_MS);
  return work.finally(() => clearTimeout(timer));
}

function show(ended: Promise<unknown>, { title, phases, onProgress, cancel }: Notice): void {
  const options = { location: vscode.ProgressLocation.Notification, title: inert(title), cancellable: true };
  void vscode.window.withProgress(options, async (bar, token) => {
    let shown = 0;
    const listener = onProgress((progress) => {
      const { phase, done } = progress;
      if (!phases.includes(phase)) return;
      const percent = (100 * (phases.indexOf(phase) + done)) / phases.length;
      bar.report({ message: t('working', progress), increment: percent - shown });
      shown = percent;
    });
    token.onCancellationRequested(cancel);
    await ended;
    listener.dispose();
  });
}
