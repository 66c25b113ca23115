import { writeHdfsFolder, checkHdfsTarget } from '../hadoop/hdfs';
import { checkPath, inputName, isAddress, isInHdfs } from '../join/inputs/address';
import { parseTable } from '../join/inputs/databaseAddress';
import { JoinError } from '../join/problem';
import { message, t } from '../messages';
import type { Servers } from '../app/servers';
import { CellReading } from '../tables/cellReading';
import { TableImport } from '../tables/formats/imported/importTable';
import { checkNewFolder, writeNewFolder } from '../tables/output/outputFile';
import { say, showBar } from './terminal';

export async function importTable(servers: Servers, address: string, folder: string): Promise<void> {
  parseTable(address);
  if (isAddress(folder) && !isInHdfs(folder)) throw new JoinError(message('cliNotAFolder'), { usage: true });
  checkPath(folder);
  const client = isInHdfs(folder) ? await servers.cluster.client() : undefined;
  await (client ? checkHdfsTarget(client, folder) : checkNewFolder(folder, []));

  const table = (await servers.remote.open({ input: { path: address }, name: inputName(address) })).finish(() => []);
  const imported = new TableImport(table.info);
  const pieces = imported.pieces(new CellReading(table).batches((done) => showBar('import', done)));
  await (client ? writeHdfsFolder(client, folder, pieces) : writeNewFolder(folder, [], pieces));
  say(t('cliImported', { table: table.info.name, rows: imported.rows, parts: imported.parts, file: folder }));
}
