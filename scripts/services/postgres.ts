import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, chownSync, existsSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { makeCertificates } from './certificates';
import { awaitServer, freePort, untilStdinCloses } from './server';

export interface Postgres {
  port: number;
  /** Its certificate, from this CA, names `localhost` and not `127.0.0.1`. */
  caFile: string;
  admin: { user: string; password: string };
  stop(): Promise<void>;
}

/** Debian keeps each version's programs here, off the PATH. */
const VERSIONS = '/usr/lib/postgresql';
/** It will not run as root. */
const NOBODY = { uid: 65_534, gid: 65_534 };

/** Starts an empty PostgreSQL on a free loopback port. It offers TLS, and takes `rules` before its own for logging in. */
export async function startPostgres(rules: string[] = []): Promise<Postgres> {
  const programs = programFolder();
  const scratch = mkdtempSync(path.join(tmpdir(), 'cogroup-postgres-'));
  const at = (name: string): string => path.join(scratch, name);
  const admin = { user: 'admin', password: randomBytes(16).toString('hex') };
  const { caFile, certificateFile, keyFile } = makeCertificates(scratch);
  chmodSync(keyFile, 0o600);
  writeFileSync(at('password'), admin.password);
  writeFileSync(at('hba.conf'), [...rules, 'host all all 127.0.0.1/32 scram-sha-256\n'].join('\n'));
  const owner = process.getuid?.() === 0 ? NOBODY : undefined;
  if (owner) for (const name of ['.', ...readdirSync(scratch)]) chownSync(at(name), owner.uid, owner.gid);

  const options = { ...owner, cwd: scratch, env: { PATH: process.env.PATH } };
  const creation = ['-U', admin.user, '--pwfile=password', '--auth=scram-sha-256', '--encoding=UTF8', '--locale=C'];
  execFileSync(path.join(programs, 'initdb'), ['-D', 'data', '--no-sync', ...creation], { ...options, stdio: 'pipe' });

  const port = await freePort();
  const settings = Object.entries({
    ...{ listen_addresses: '127.0.0.1', port, unix_socket_directories: '', hba_file: at('hba.conf') },
    ...{ ssl: 'on', ssl_cert_file: certificateFile, ssl_key_file: keyFile, fsync: 'off' },
  }).map(([name, value]) => `--${name}=${value}`);
  // QUIT ends its other processes too, and frees its shared memory.
  const command = [untilStdinCloses('QUIT'), 'sh', path.join(programs, 'postgres'), '-D', 'data', ...settings];
  const child = spawn('sh', ['-c', ...command], options);
  const { stop } = await awaitServer(child, { name: 'PostgreSQL', scratch, ready: /ready to accept connections/ });
  return { port, caFile, admin, stop };
}

function programFolder(): string {
  const versions = existsSync(VERSIONS) ? readdirSync(VERSIONS).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...versions.map((version) => path.join(VERSIONS, version, 'bin')), process.env.PATH];
  const installer = which.sync('initdb', { nothrow: true, path: folders.join(path.delimiter) });
  if (!installer) throw new Error('initdb is missing. Install PostgreSQL; on Debian: apt-get install postgresql');
  return path.dirname(installer);
}
