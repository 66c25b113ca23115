import * as vscode from 'vscode';
import { JoinError } from '../../join/problem';
import { message, t } from '../../messages';
import { lessonsIn, openCopy } from '../samples';
import { fileAt } from '../savedJoin/copies';
import { SAVED_JOIN_EDITOR } from '../savedJoin/savedJoinEditor';
import { PanelLab } from './panelLab';

type Choice = vscode.QuickPickItem & { folder?: string };

/** Starts a lab on the saved join that was clicked or is in front. With none, or with its lab running, it offers ours. */
export async function startLab(context: vscode.ExtensionContext, clicked?: unknown): Promise<void> {
  const file =
    clicked instanceof vscode.Uri
      ? fileAt(context, await opened(clicked))
      : (joinInFront() ?? (await chooseLab(context)));
  if (!file) return;
  const labs = [...PanelLab.open].filter(({ surroundings }) => surroundings.joinFile?.toString() === file.toString());
  await (labs.find(({ panel }) => panel.active) ?? labs[0])?.start();
}

function joinInFront(): vscode.Uri | undefined {
  const lab = [...PanelLab.open].find(({ panel }) => panel.active);
  return lab?.isStarted ? undefined : lab?.surroundings.joinFile;
}

async function opened(file: vscode.Uri): Promise<vscode.Uri> {
  if (!file.path.endsWith('.join.json')) throw new JoinError(message('joinFileName'));
  await vscode.commands.executeCommand('vscode.openWith', file, SAVED_JOIN_EDITOR, { preview: false });
  return file;
}

async function chooseLab(context: vscode.ExtensionContext): Promise<vscode.Uri | undefined> {
  const heading = (label: string): Choice => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const choices: Choice[] = [
    ...(await lessonsIn(context, 'labs')),
    heading(t('labOfLesson')),
    ...(await lessonsIn(context, 'lessons')),
    heading(''),
    { label: t('labOfOwn'), detail: t('labOfOwnDetail') },
  ];
  const picked = await vscode.window.showQuickPick(choices, { placeHolder: t('pickLab'), ignoreFocusOut: true });
  if (!picked) return undefined;
  if (picked.folder) return openCopy(context, picked.folder);
  const [file] = (await vscode.window.showOpenDialog({ title: t('labOfOwn'), filters: { JSON: ['json'] } })) ?? [];
  return file && opened(file);
}
