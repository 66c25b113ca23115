// Databases that the real sqlite3 has open.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { Servers } from '../../src/app/servers';
import { newJoin } from '../../src/join/description';
import { CellReading } from '../../src/tables/cellReading';
import { openInputs } from '../../src/tables/openTables';
import { scratch } from '../tables/scratch';

const ROWS = 20_000;
/** After each of these, all the rows of both tables have one version. */
const NEXT_VERSION = 'BEGIN; UPDATE a SET version = version + 1; UPDATE b SET version = version + 1; COMMIT;';
/** It is too large for the cache, so some of it is written out. */
const UNFINISHED = 'PRAGMA cache_size = 200; BEGIN; UPDATE a SET version = 99;';

async function openedBySqlite(journal) {
  const at = scratch();
  const path = at('live.db');
  const child = spawn('sqlite3', ['-bail', path], { stdio: ['pipe', 'pipe', 'inherit'] });
  const ended = once(child, 'close');
  onTestFinished(() => (child.kill('SIGKILL'), ended));
  child.stdin.on('error', () => undefined);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function sql(text) {
    child.stdin.write(`${text}\nSELECT 'done';\n`);
    for (let line; line?.value !== 'done';) expect((line = await lines.next()).done).toBe(false);
  }
  await sql(`
    PRAGMA journal_mode = ${journal}; PRAGMA wal_autocheckpoint = 0;
    CREATE TABLE a (id INTEGER PRIMARY KEY, version INT, note TEXT);
    INSERT INTO a SELECT value, 10, printf('%0100d', value) FROM generate_series(1, ${ROWS});
    CREATE TABLE b AS SELECT * FROM a; PRAGMA wal_checkpoint(TRUNCATE);`);
  return {
    at,
    path,
    sql,
    kill: () => (child.kill('SIGKILL'), ended),
    /** As if nothing had been written for a long time, so that it is read where it lies. */
    age: () => readdirSync(at()).forEach((name) => utimesSync(at(name), 1e9, 1e9)),
  };
}

/** The versions among all the rows of both tables. `meanwhile` runs between the two. */
const versionsIn = (path, meanwhile = () => undefined) =>
  Servers.use({}, new AbortController().signal, async ({ all: servers }) => {
    const versions = [];
    for (const table of await openInputs(newJoin({ path, table: 'a' }, { path, table: 'b' }), {}, { servers })) {
      if (versions.length > 0) await meanwhile();
      for await (const rows of new CellReading(table).batches()) for (const row of rows) versions.push(Number(row[1]));
    }
    expect(versions).toHaveLength(2 * ROWS);
    return [...new Set(versions)];
  });

test.each([true, false])('committed rows of the log are read, and no others (long idle: %s)', async (isIdle) => {
  const { path, at, sql, age } = await openedBySqlite('WAL');
  await sql(`${NEXT_VERSION} ${UNFINISHED}`);
  if (isIdle) age();
  const contents = () =>
    readdirSync(at())
      .map((name) => `${name} ${readFileSync(at(name), 'base64')}`)
      .join();
  const before = contents();
  expect(await versionsIn(path)).toEqual([11]);
  expect(contents() === before).toBe(true);
  expect(await versionsIn(path, () => sql(`ROLLBACK; ${NEXT_VERSION}`))).toEqual([11]);
  expect(await versionsIn(path)).toEqual([12]);
});

test('frames from before the log was started over are left out, and so is a commit that was torn', async () => {
  const { path, sql, kill } = await openedBySqlite('WAL');
  await sql(`${NEXT_VERSION} ${NEXT_VERSION} PRAGMA wal_checkpoint(RESTART); ${NEXT_VERSION}`);
  expect(await versionsIn(path)).toEqual([13]);
  await sql(`PRAGMA wal_checkpoint(TRUNCATE); ${NEXT_VERSION} ${NEXT_VERSION}`);
  await kill();
  truncateSync(`${path}-wal`, statSync(`${path}-wal`).size - 1);
  expect(await versionsIn(path)).toEqual([14]);
});

test.each([
  ['WAL', `${NEXT_VERSION} PRAGMA wal_checkpoint(TRUNCATE);`],
  ['DELETE', NEXT_VERSION],
])(
  'in %s mode, a write to the file passes by one that was in use, and spoils one that was idle',
  async (mode, write) => {
    const { path, sql, age } = await openedBySqlite(mode);
    await sql(NEXT_VERSION);
    expect(await versionsIn(path, () => sql(write))).toEqual([11]);
    age();
    await expect(versionsIn(path, () => sql(write))).rejects.toThrow(/Another program changed live.db/);
  },
);

test('a file that holds part of a transaction is refused', async () => {
  const { path, sql } = await openedBySqlite('DELETE');
  await sql(UNFINISHED);
  await expect(versionsIn(path)).rejects.toThrow(/under way, or was cut short/);
});

test.each(['WAL', 'DELETE'])(
  'in %s mode, rows are never mixed while a program writes without a pause',
  async (mode) => {
    const { path, sql } = await openedBySqlite(mode);
    await sql('PRAGMA wal_autocheckpoint = 3000;');
    let isWriting = true;
    const writing = (async () => {
      while (isWriting) await sql(NEXT_VERSION.repeat(3));
    })();
    const outcomes = [];
    for (let read = 0; read < 8; read++) outcomes.push(await versionsIn(path).then(({ length }) => length, String));
    isWriting = false;
    await writing;
    expect(outcomes).toContain(1);
    expect(outcomes.filter((outcome) => outcome !== 1 && !/Another program changed|under way/.test(outcome))).toEqual(
      [],
    );
  },
);
