import path from 'node:path';
import * as vscode from 'vscode';
import { wasCancelled } from '../join/problem';
import type { Progress } from '../join/run/run';
import { t } from '../messages';
import { unlinked } from './notifications';

/** Work that ends sooner than this should not flash a notification. */
const PATIENCE_MS = 700;

type Report = (done: number, message: string) => void;

interface Notice {
  title: string;
  /** Left out, the bar shows only that the work goes on. */
  follow?: (report: Report) => vscode.Disposable;
  cancel: () => Promise<void>;
}

/** Follows these phases of the engine, which share the bar equally. */
export function throughPhases(phases: Progress['phase'][], onProgress: vscode.Event<Progress>): Notice['follow'] {
  return (report) =>
    onProgress((progress) => {
      const step = phases.indexOf(progress.phase);
      if (step >= 0) report((step + progress.done) / phases.length, t('working', progress));
    });
}

/** Follows long work in a notification that can cancel it, which stays in sight when the panel does not. */
export async function withNotice<T>(work: Promise<T>, notice: Notice): Promise<T> {
  const timer = setTimeout(() => show(Promise.allSettled([work]), notice), PATIENCE_MS);
  return work.finally(() => clearTimeout(timer));
}

/** Follows the writing of a file, and says so if it is cancelled. */
export async function whileSaving(
  work: Promise<void>,
  { fsPath }: vscode.Uri,
  notice: Omit<Notice, 'title'>,
): Promise<void> {
  const file = path.basename(fsPath);
  try {
    await withNotice(work, { ...notice, title: t('saving', { file }) });
  } catch (error) {
    if (wasCancelled(error)) void vscode.window.showInformationMessage(unlinked(t('saveCancelled', { file })));
    throw error;
  }
}

function show(ended: Promise<unknown>, { title, follow, cancel }: Notice): void {
  const options = { location: vscode.ProgressLocation.Notification, title: unlinked(title), cancellable: true };
  void vscode.window.withProgress(options, async (bar, token) => {
    let shown = 0;
    const listener = follow?.((done, message) => {
      bar.report({ message: unlinked(message), increment: 100 * (done - shown) });
      shown = done;
    });
    token.onCancellationRequested(cancel);
    await ended;
    listener?.dispose();
  });
}
