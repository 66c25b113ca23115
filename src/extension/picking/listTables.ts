import type * as vscode from 'vscode';
import type { TableName } from '../../join/inputs/databaseAddress';
import { EngineProcess } from '../engineProcess';
import { serverAccess } from '../serverAccess';

/** Of a connection or a SQLite file. In an engine of its own, so that the extension host loads no database's library. */
export async function listTables(context: vscode.ExtensionContext, address: string): Promise<TableName[]> {
  const unheard = (): void => undefined;
  const host = { ...serverAccess(context), progress: unheard, hadoopProgress: unheard };
  const engine = new EngineProcess(context.asAbsolutePath('dist/engine.js'), host, unheard);
  return engine.api.listTables(address).finally(() => engine.dispose());
}
