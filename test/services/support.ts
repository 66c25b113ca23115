import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createConnection } from 'mysql2/promise';
import { afterAll, beforeAll, expect } from 'vitest';
import { localHadoop, startCluster } from '../../scripts/services/hadoop';
import { startMariaDb } from '../../scripts/services/mariadb';
import { CLI } from '../cli/cogroup';
import { scratch } from '../tables/scratch';

/** It would break a shell, an address or SQL that it was written into. */
export const PASSWORD = `s3cr't "@/#$x`;

// The compiled job is kept for a test file, and not in the user's own cache.
const caches = mkdtempSync(path.join(tmpdir(), 'cogroup-test-'));
afterAll(() => rmSync(caches, { recursive: true, force: true }));

/** One MariaDB for a test file, with the database `shop` and the user `reader`, who can only read it. */
export function useMariaDb() {
  const db = {};
  beforeAll(async () => {
    const server = await startMariaDb();
    const { port, caFile, admin } = server;
    db.connect = () =>
      createConnection({ host: '127.0.0.1', port, ...admin, multipleStatements: true, dateStrings: true });
    const connection = await db.connect();
    Object.assign(db, {
      port,
      caFile,
      sql: async (text, values) => (await connection.query(text, values))[0],
      table: (name, at = port) => `mysql://reader@127.0.0.1:${at}/shop/${encodeURIComponent(name)}`,
    });
    await db.sql(
      `CREATE DATABASE shop COLLATE utf8mb4_nopad_bin; USE shop;
       CREATE USER reader@'127.0.0.1' IDENTIFIED BY ?; GRANT SELECT ON shop.* TO reader@'127.0.0.1'`,
      [PASSWORD],
    );
    return async () => {
      await connection.end();
      await server.stop();
    };
  });
  return db;
}

export function useLocalRunner() {
  const runner = {};
  const folder = mkdtempSync(path.join(tmpdir(), 'cogroup-test-'));
  beforeAll(() => void (runner.home = localHadoop(folder)));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return runner;
}

export function useCluster() {
  const cluster = {};
  beforeAll(async () => {
    const { home, fileSystem, stop } = await startCluster();
    const tool = async (name, args) => {
      const { status, stdout, stderr } = await start(path.join(home, 'bin', name), args).ended;
      expect(status, stderr).toBe(0);
      return stdout;
    };
    Object.assign(cluster, {
      home,
      fileSystem,
      fs: (...args) => tool('hadoop', ['fs', ...args]),
      yarn: (...args) => tool('yarn', args),
    });
    return stop;
  });
  return cluster;
}

/** Starts a program. `said` resolves with the match once its standard error has one. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, {
    ...options,
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  const said = (pattern) =>
    new Promise((resolve, reject) => {
      child.stderr.on('data', () => pattern.test(output.stderr) && resolve(pattern.exec(output.stderr)));
      ended.then(() => reject(new Error(`It ended first: ${output.stderr}`)));
    });
  return { child, ended, said };
}

/** A folder in which the built command runs, with the reader's password at hand. */
export function workspace(files = {}, env = {}) {
  const at = scratch(files);
  const begin = (args, more = {}) =>
    start(process.execPath, [CLI, ...args], {
      cwd: at(),
      env: { MYSQL_PWD: PASSWORD, XDG_CACHE_HOME: caches, ...env, ...more },
    });
  const attempt = async (args, more) => {
    const result = await begin(args, more).ended;
    expect(result.stderr).not.toMatch(/^\s+at |Something went wrong/m);
    expect(result.stderr).not.toContain(PASSWORD);
    return result;
  };
  const read = (name) => readFileSync(at(name), 'utf8');
  const list = (folder) => readdirSync(at(folder)).sort();
  return {
    at,
    begin,
    attempt,
    read,
    list,
    json: (name) => JSON.parse(read(name)),
    parts: (folder) => Object.fromEntries(list(folder).map((name) => [name, read(path.join(folder, name))])),
    async run(...args) {
      const result = await attempt(args);
      expect(result.status, result.stderr).toBe(0);
      return result;
    },
  };
}
