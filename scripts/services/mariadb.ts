import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { makeCertificates } from './certificates';
import { awaitServer, freePort, untilStdinCloses } from './server';

export interface MariaDb {
  port: number;
  /** Its certificate, from this CA, names `localhost` and not `127.0.0.1`. */
  caFile: string;
  admin: { user: string; password: string };
  stop(): Promise<void>;
}

/** Starts an empty MariaDB on a free loopback port. It offers TLS and does not require it. */
export async function startMariaDb(): Promise<MariaDb> {
  const installer = findProgram('mariadb-install-db');
  const server = findProgram('mariadbd');
  const scratch = mkdtempSync(path.join(tmpdir(), 'cogroup-mariadb-'));
  const storage = ['--no-defaults', `--datadir=${path.join(scratch, 'data')}`, '--innodb-log-file-size=32M'];
  const asRoot = process.getuid?.() === 0 ? ['--user=root'] : [];
  // The anonymous users come with the test database.
  execFileSync(installer, [...storage, '--skip-test-db', '--skip-name-resolve'], { stdio: 'pipe' });

  const admin = { user: 'admin', password: randomBytes(16).toString('hex') };
  const initFile = path.join(scratch, 'init.sql');
  const grant = `GRANT ALL ON *.* TO '${admin.user}'@'127.0.0.1' IDENTIFIED BY '${admin.password}' WITH GRANT OPTION;\n`;
  writeFileSync(initFile, grant);

  const { caFile, certificateFile, keyFile } = makeCertificates(scratch);
  const port = await freePort();
  const child = spawn('sh', [
    ...['-c', untilStdinCloses('KILL'), 'sh', server, ...storage, ...asRoot],
    ...[`--init-file=${initFile}`, `--tmpdir=${scratch}`, `--socket=${path.join(scratch, 'socket')}`],
    ...['--bind-address=127.0.0.1', `--port=${port}`, '--skip-name-resolve'],
    ...[`--ssl-ca=${caFile}`, `--ssl-cert=${certificateFile}`, `--ssl-key=${keyFile}`],
    ...['--character-set-server=utf8mb4', '--max-allowed-packet=64M', '--innodb-flush-log-at-trx-commit=0'],
  ]);
  const { stop } = await awaitServer(child, { name: 'MariaDB', scratch, ready: /ready for connections/ });
  return { port, caFile, admin, stop };
}

/** Debian keeps the server in /usr/sbin, which only root has on the PATH. */
function findProgram(name: string): string {
  const program = which.sync(name, { nothrow: true, path: [process.env.PATH, '/usr/sbin'].join(path.delimiter) });
  if (!program) throw new Error(`${name} is missing. Install MariaDB; on Debian: apt-get install mariadb-server`);
  return program;
}
