import * as vscode from 'vscode';
import { fileAt, isCopy } from './copies';
import { JoinDocument } from './joinDocument';
import { JoinPanel } from '../joinPanel';

export const SAVED_JOIN_EDITOR = 'cogroup.savedJoin';
const HAS_STARTED = 'hasStarted';

/** Opens `.join.json` as the panel. */
export function registerSavedJoinEditor(context: vscode.ExtensionContext): vscode.Disposable {
  const provider: vscode.CustomTextEditorProvider = {
    resolveCustomTextEditor(text, panel) {
      const file = fileAt(context, text.uri);
      const document = new JoinDocument(text, file, panel, isCopy(context, file.fsPath));
      const { page } = new JoinPanel(context, panel, { read: () => document.read(), document });
      document.onEdited(() => void page.joinEdited.asEvent());
      panel.onDidDispose(() => document.dispose());
    },
  };
  return vscode.window.registerCustomEditorProvider(SAVED_JOIN_EDITOR, provider, {
    webviewOptions: { retainContextWhenHidden: true },
    supportsMultipleEditorsPerDocument: true,
  });
}

/**
 * VS Code remembers an extension's editors from one window to the next. In the first it knows none until it has listed
 * the extensions, and a saved join that is opened before then opens as text. Later, text is the user's own choice.
 */
export async function reopenEarlyJoins({ globalState }: vscode.ExtensionContext): Promise<void> {
  if (globalState.get(HAS_STARTED)) return;
  const { tabGroups } = vscode.window;
  const tabs = tabGroups.all.flatMap((group) => group.tabs);
  await globalState.update(HAS_STARTED, true);
  for (const tab of tabs) {
    const { input, isDirty, isPreview, isActive, group } = tab;
    if (!(input instanceof vscode.TabInputText) || !input.uri.path.endsWith('.join.json') || isDirty) continue;
    await tabGroups.close(tab, true);
    const options = { viewColumn: group.viewColumn, preview: isPreview, background: !isActive };
    await vscode.commands.executeCommand('vscode.open', input.uri, options);
  }
}
