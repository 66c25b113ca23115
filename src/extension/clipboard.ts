import * as vscode from 'vscode';
import type { Schema } from '../join/columns/columns';
import { commandLine } from '../join/command/commandLine';
import type { Shell } from '../join/command/shells';
import type { Join } from '../join/description';
import type { Both } from '../join/sides';
import { t } from '../messages';
import { requireFiles } from './documents';

export function copyCommand(join: Join, tables: Both<Schema>): Promise<void> {
  requireFiles(join);
  return copyText(commandLine(join, tables, defaultShell()));
}

function defaultShell(): Shell {
  const { shell } = vscode.env;
  return /(^|[\\/])cmd(\.exe)?$/i.test(shell) ? 'cmd' : /pwsh|powershell/i.test(shell) ? 'powershell' : 'posix';
}

export async function copyText(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(t('copied'), 3000);
}
