import * as vscode from 'vscode';
import { inputName } from '../../join/inputs/address';
import type { Input } from '../../join/description';
import { isSqliteName } from '../../join/inputs/formats';
import { t } from '../../messages';
import { inert } from '../../messages/format';
import { isOnDisk } from '../documents';
import { listTables } from './listTables';

/** None, if the file is no SQLite database. */
export async function sqliteTables(context: vscode.ExtensionContext, path: string): Promise<string[]> {
  if (!isOnDisk(path) || !isSqliteName(path)) return [];
  return (await listTables(context, path)).map(({ table }) => table);
}

/** Asks which table is meant, if the input is a SQLite file with several. */
export async function withTable(context: vscode.ExtensionContext, input: Input): Promise<Input | undefined> {
  const { path } = input;
  const tables = await sqliteTables(context, path);
  if (tables.length === 0) return input;
  const items = tables.map((table) => ({ label: inert(table), table }));
  const options = { placeHolder: t('pickTableOf', { file: inert(inputName(path)) }), ignoreFocusOut: true };
  const picked = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, options);
  return picked && { path, table: picked.table };
}
