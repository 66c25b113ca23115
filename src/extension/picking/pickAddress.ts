import * as vscode from 'vscode';
import { checkHdfsPath } from '../../join/inputs/address';
import {
  accountOf,
  databaseKind,
  formatDatabase,
  parseDatabase,
  type DatabaseKind,
} from '../../join/inputs/databaseAddress';
import { JoinError, problemOf } from '../../join/problem';
import { message, t, translate } from '../../messages';
import { inert } from '../../messages/format';
import { listTables } from './listTables';
import { CONNECTIONS } from '../passwords';
import { forgetPassword, requireTrust } from '../serverAccess';

interface ConnectionItem extends vscode.QuickPickItem {
  connection?: string;
}

/** Asks for a connection and then for one of its tables. Returns that table's address. */
export async function pickTable(context: vscode.ExtensionContext, kind: DatabaseKind): Promise<string | undefined> {
  requireTrust();
  const chosen = await pickConnection(context, kind);
  if (chosen === undefined) return undefined;
  const { schema, table, ...server } = parseDatabase(chosen);
  const connection = formatDatabase(server);
  const title = t('connecting', { account: accountOf(server) });
  const tables = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () =>
    listTables(context, connection),
  );
  await context.globalState.update(CONNECTIONS, [...new Set([connection, ...remembered(context)])]);
  if (table !== undefined) return formatDatabase({ ...server, schema, table });
  if (tables.length === 0) throw new JoinError(message('noTables', { account: accountOf(server) }));

  const items = tables.map((name) => ({
    label: inert(name.table),
    description: inert(name.schema ?? name.database),
    name,
  }));
  const options = { placeHolder: t('pickTable'), matchOnDescription: true, ignoreFocusOut: true };
  const picked = await vscode.window.showQuickPick(items, options);
  return picked && formatDatabase({ ...server, ...picked.name });
}

export function askHdfsPath(): Promise<string | undefined> {
  requireTrust();
  return askAddress(t('hdfsPathPrompt'), 'hdfs:///', checkHdfsPath);
}

const remembered = (context: vscode.ExtensionContext): string[] => context.globalState.get(CONNECTIONS, []);

const rememberedOf = (context: vscode.ExtensionContext, kind: DatabaseKind): string[] =>
  remembered(context).filter((connection) => databaseKind(connection) === kind);

async function pickConnection(context: vscode.ExtensionContext, kind: DatabaseKind): Promise<string | undefined> {
  const picked =
    rememberedOf(context, kind).length > 0 ? await pickRemembered(context, kind) : { connection: undefined };
  return picked && (picked.connection ?? askAddress(t('connectionPrompt', { kind }), `${kind}://`, parseDatabase));
}

function pickRemembered(context: vscode.ExtensionContext, kind: DatabaseKind): Promise<ConnectionItem | undefined> {
  const picker = vscode.window.createQuickPick<ConnectionItem>();
  const buttons = [{ iconPath: new vscode.ThemeIcon('trash'), tooltip: t('forgetConnection') }];
  const fill = (): void => {
    const known = rememberedOf(context, kind).map((connection) => ({ label: connection, connection, buttons }));
    picker.items = [...known, { label: t('newConnection'), alwaysShow: true }];
  };
  picker.onDidTriggerItemButton(async ({ item: { connection } }) => {
    await context.globalState.update(
      CONNECTIONS,
      remembered(context).filter((other) => other !== connection),
    );
    await forgetPassword(context, parseDatabase(connection!));
    fill();
  });
  picker.placeholder = t('pickConnection');
  picker.ignoreFocusOut = true;
  fill();
  picker.show();
  return new Promise<ConnectionItem | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}

async function askAddress(
  prompt: string,
  start: string,
  check: (text: string) => unknown,
): Promise<string | undefined> {
  const validateInput = (text: string): vscode.InputBoxValidationMessage | undefined => {
    try {
      return void check(text.trim());
    } catch (error) {
      return { message: translate(problemOf(error).message), severity: vscode.InputBoxValidationSeverity.Error };
    }
  };
  const valueSelection: [number, number] = [start.length, start.length];
  const typed = await vscode.window.showInputBox({
    prompt,
    value: start,
    valueSelection,
    validateInput,
    ignoreFocusOut: true,
  });
  return typed?.trim();
}
