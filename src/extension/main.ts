import * as vscode from 'vscode';
import type { StoredPanel } from '../protocol';
import { JoinPanel, openPanel, PANEL_TYPE } from './joinPanel';
import { startLab } from './lab/startLab';
import { followLanguage } from './language';
import { pickInputs } from './picking/pickInputs';
import { reportingErrors } from './notifications';
import { openLesson, openSample } from './samples';
import { registerCopies } from './savedJoin/copies';
import { registerSavedJoinEditor, reopenEarlyJoins } from './savedJoin/savedJoinEditor';

export function activate(context: vscode.ExtensionContext): void {
  const joinWith = async (clicked?: unknown, selection?: unknown): Promise<void> => {
    const inputs = await pickInputs(context, clicked, selection);
    if (inputs) openPanel(context, inputs);
  };

  const compareWith = async (clicked?: unknown, selection?: unknown): Promise<void> => {
    const versions = await pickInputs(context, clicked, selection, 'diff');
    if (versions) openPanel(context, versions, true);
  };

  context.subscriptions.push(
    vscode.commands.registerCommand('cogroup.joinWith', reportingErrors(joinWith)),
    vscode.commands.registerCommand('cogroup.compareWith', reportingErrors(compareWith)),
    vscode.commands.registerCommand(
      'cogroup.openSample',
      reportingErrors(() => openSample(context)),
    ),
    vscode.commands.registerCommand(
      'cogroup.openLesson',
      reportingErrors(() => openLesson(context)),
    ),
    vscode.commands.registerCommand(
      'cogroup.startLab',
      reportingErrors((clicked?: unknown) => startLab(context, clicked)),
    ),
    followLanguage(),
    registerCopies(context),
    registerSavedJoinEditor(context),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, {
      async deserializeWebviewPanel(panel, stored: StoredPanel | undefined) {
        if (stored) new JoinPanel(context, panel, { read: async () => stored.opened });
        else panel.dispose();
      },
    }),
  );
  void reopenEarlyJoins(context);
}
