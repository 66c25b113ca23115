import * as vscode from 'vscode';
import { problemOf, wasCancelled } from '../join/problem';
import { translate } from '../messages';

/** A notification turns `[text](command:…)` into a link, and names and keys are the user's text. */
export const inert = (text: string): string => text.replaceAll('](', ']\u200b(');

/** Wraps an action so that its failure is shown as a notification. */
export function reportingErrors<Args extends unknown[]>(
  action: (...args: Args) => Promise<void>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      await action(...args);
    } catch (error) {
      if (!wasCancelled(error)) void vscode.window.showErrorMessage(inert(translate(problemOf(error).message)));
    }
  };
}
