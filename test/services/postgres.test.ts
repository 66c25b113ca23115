import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '../../scripts/services/certificates';
import { Servers } from '../../src/app/servers';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { CellReading } from '../../src/tables/cellReading';
import { scratch } from '../tables/scratch';
import { usePostgres } from './postgres';
import { PASSWORD, useLocalRunner, workspace } from './support';

const db = usePostgres(['host all trusted 127.0.0.1/32 trust', 'host all plain 127.0.0.1/32 password']);
const hadoop = useLocalRunner();
const ODD_TABLE = 'A"b.c /?#表';
const IDS = { 'ids.csv': 'id\n1\n2\n3\n' };
const MANY = 200_000;
const folder = (files = IDS, env = {}) => workspace(files, { MYSQL_PWD: 'not this', PGPASSWORD: PASSWORD, ...env });

beforeAll(async () => {
  await db.sql(`
    CREATE TABLE users (id int PRIMARY KEY, name varchar(20));
    INSERT INTO users VALUES (4, 'ana'), (1, 'zed'), (2, ''), (3, NULL);
    CREATE TABLE logs (n int PRIMARY KEY, id int, event text);
    INSERT INTO logs VALUES (1, 2, 'in'), (2, 1, 'in'), (3, 9, 'in'), (4, 1, 'out'), (5, NULL, 'in');
    CREATE TABLE nothing (id int, note text);
    CREATE VIEW named AS SELECT * FROM users WHERE name <> '';
    CREATE TABLE many (id int PRIMARY KEY, note text);
    INSERT INTO many SELECT n, repeat('x', 90) FROM generate_series(1, ${MANY}) n;
    CREATE VIEW failing AS SELECT id, 1 / (id - 100000) AS share FROM many;
    CREATE VIEW huge AS SELECT 1 AS id, repeat('x', 17000000) AS note;
    CREATE SCHEMA sales; GRANT USAGE ON SCHEMA sales TO PUBLIC;
    CREATE TABLE sales.users (id int, region text) PARTITION BY LIST (region);
    CREATE TABLE sales.north PARTITION OF sales.users FOR VALUES IN ('north');
    INSERT INTO sales.users VALUES (1, 'north');
    CREATE TABLE "A""b.c /?#表" (id int, "x""; DROP TABLE users; $1" int);
    INSERT INTO "A""b.c /?#表" VALUES (1, 7);
    CREATE TABLE hidden (id int); REVOKE ALL ON hidden FROM PUBLIC;
    CREATE DOMAIN price AS numeric(30, 10);
    CREATE TABLE typed (
      id int PRIMARY KEY, big bigint, cost price, free numeric, real_number float8, yes bool, day date,
      moment timestamp, instant timestamptz, span interval, code char(4), words text, bytes bytea, doc jsonb, list int[]);
    INSERT INTO typed VALUES
      (1, 9007199254740993, 12345678901234567890.1, 1.50, 0.1::float8 + 0.2, true, '2024-03-10', '2024-03-10 02:30:00.000001',
       '2024-03-10 02:30+09', '36 hours', 'ab', E'😀 "中",\\r\\n文', '\\x00ff', '{"a": 1.10}', '{1,NULL}');
    INSERT INTO typed (id, day, words, bytes) VALUES (2, 'infinity', '\\N', ''), (3, NULL, repeat('长', 100000), NULL);
    CREATE ROLE trusted LOGIN; CREATE ROLE plain LOGIN PASSWORD 'in the clear';
    ALTER ROLE reader SET DateStyle = 'German'; ALTER ROLE reader SET TimeZone = 'Asia/Tokyo';
    ALTER ROLE reader SET extra_float_digits = -3; ALTER ROLE reader SET client_encoding = 'LATIN1'`);
});

const withServers = (use) => Servers.use({ password: async () => PASSWORD }, new AbortController().signal, use);
const open = async (servers, name) =>
  (await servers.remote.open({ input: { path: db.table(name) }, name })).finish(() => []);

async function rowsOf(table) {
  const rows = [];
  for await (const batch of new CellReading(table).batches()) for (const row of batch) rows.push(row);
  return rows;
}

async function listening(onClient) {
  const server = createServer(onClient).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return server.address().port;
}

describe('a table as an input', () => {
  const paired = (kind) => `SELECT id, name, n, event FROM users ${kind} JOIN logs USING (id)`;
  const kept = (not) => `SELECT * FROM users u WHERE ${not} EXISTS (SELECT FROM logs l WHERE l.id = u.id)`;

  test.each(JOIN_TYPES)('the %s join equals PostgreSQL’s own', async (type) => {
    const { run, json } = folder();
    await run('join', db.table('users'), db.table('logs'), '--on', 'id', '--type', type, '-o', 'out.json');
    const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
    expect(sorted(json('out.json'))).toEqual(
      sorted(await db.sql({ semi: kept(''), anti: kept('NOT') }[type] ?? paired(type))),
    );
  });

  test('values are exact, whatever the account and the environment prefer', async () => {
    const env = {
      TZ: 'America/New_York',
      PGOPTIONS: '-c search_path=sales',
      PGREPLICATION: 'true',
      PGSSLMODE: 'verify-full',
    };
    const { stdout } = await folder(IDS, env).run('join', db.table('typed'), 'ids.csv', '--on', 'id');
    expect(parse(stdout, { columns: true })).toMatchObject([
      {
        big: '9007199254740993',
        cost: '12345678901234567890.1000000000',
        free: '1.50',
        real_number: '0.30000000000000004',
        yes: 'true',
        day: '2024-03-10',
        moment: '2024-03-10 02:30:00.000001',
        instant: '2024-03-09 17:30:00',
        span: 'PT36H',
        code: 'ab',
        words: '😀 "中",\r\n文',
        bytes: '00FF',
        doc: '{"a": 1.10}',
        list: '{1,NULL}',
      },
      { day: 'infinity', words: '\\N' },
      { words: '长'.repeat(100_000) },
    ]);
  });

  test('in JSON they keep their types, where those hold them', async () => {
    const { run, json, read } = folder();
    await run('join', db.table('typed'), 'ids.csv', '--on', 'id', '-o', 'out.json');
    expect(json('out.json')).toMatchObject([
      { id: 1, free: 1.5, yes: true, instant: '2024-03-09T17:30:00Z', bytes: '00ff', doc: { a: 1.1 } },
      { big: null, bytes: '', day: 'infinity' },
      { bytes: null },
    ]);
    expect(read('out.json')).toMatch(/9007199254740993,\s*"cost":\s*12345678901234567890.1000000000,/);
  });

  test.each([
    ['named', 'id,name\n1,zed\n'],
    ['nothing', 'id,note\n'],
    ['sales.users', 'id,region\n1,north\n'],
    [encodeURIComponent(ODD_TABLE).replace('.', '%2E'), 'id,"x""; DROP TABLE users; $1"\n1,7\n'],
  ])('%s is read', async (name, rows) => {
    expect((await folder().run('join', db.table(name), 'ids.csv', '--on', 'id')).stdout).toBe(rows);
  });

  test('the list has what the account may read, but no partition', async () => {
    const tables = await withServers((servers) => servers.listTables(db.table('')));
    const names = tables.map(({ schema, table }) => `${schema}.${table}`);
    expect(names).toEqual(expect.arrayContaining([`public.${ODD_TABLE}`, 'public.named', 'sales.users']));
    expect(names.filter((name) => /hidden|north|pg_/.test(name))).toEqual([]);
  });

  test('two tables are of one moment, in key order, and a read that is left does not spoil the next', async () => {
    onTestFinished(() => db.sql('DELETE FROM users WHERE id = 5'));
    await withServers(async (servers) => {
      const many = await open(servers, 'many');
      await db.sql(`INSERT INTO users VALUES (5, 'late')`);
      const reading = new CellReading(many).batches();
      await reading.next();
      await reading.return();
      expect((await rowsOf(await open(servers, 'users'))).map(([id]) => id)).toEqual(['1', '2', '3', '4']);
      expect((await rowsOf(many)).filter(([id], n) => Number(id) === n + 1)).toHaveLength(MANY);
    });
  });

  test('an imported table joins with one of SQLite as the table does, and both are staged for Hadoop', async () => {
    const { run, read, at } = folder({}, { HADOOP_HOME: hadoop.home });
    execFileSync('sqlite3', [
      at('ids.db'),
      `CREATE TABLE ids (id INT, mark BLOB); INSERT INTO ids VALUES (1, x'ff'), (2, NULL), (3, x'')`,
    ]);
    await run('import', db.table('typed'), '--target-dir', 'typed');
    await run('join', db.table('typed'), 'ids.db', '--on', 'id', '-o', 'direct.json');
    await run('join', 'typed', 'ids.db', '--on', 'id', '-o', 'imported.json');
    await run('join', db.table('typed'), 'ids.db', '--on', 'id', '--engine', 'hadoop', '-o', 'staged.json');
    expect([read('imported.json'), read('staged.json')]).toEqual([read('direct.json'), read('direct.json')]);
  });
});

describe('what goes wrong leaves no result', () => {
  async function failure(address, env) {
    const { attempt, at } = folder(IDS, env);
    const { status, stderr } = await attempt(['join', address, 'ids.csv', '--on', 'id', '-o', 'out.csv']);
    expect([status, existsSync(at('out.csv'))]).toEqual([1, false]);
    return stderr;
  }

  test.each([
    ['absent', /PostgreSQL answered .*"absent" does not exist/],
    ['hidden', /permission denied/],
    ['failing', /division by zero/],
    ['huge', /passes the limit of 16 MiB/],
  ])('%s', async (name, reason) => expect(await failure(db.table(name))).toMatch(reason));

  test('a connection that is cut in the middle of the rows', async () => {
    const port = await listening((client) => {
      const server = connect(db.port, '127.0.0.1');
      for (const socket of [client, server]) socket.on('error', () => undefined);
      client.pipe(server);
      server.on('data', (chunk) => (server.bytesRead < 8e6 ? client.write(chunk) : (client.end(), server.destroy())));
    });
    expect(await failure(db.table('many', port))).toMatch(/was lost before everything was read/);
  });

  test('a session that the server ends', async () => {
    await withServers(async (servers) => {
      const many = await open(servers, 'many');
      await db.sql(`SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usename = 'reader'`);
      await expect(rowsOf(many)).rejects.toThrow(/was lost/);
    });
  });

  test.each(['wrong', undefined])('the password %s, though a password file has the right one', async (PGPASSWORD) => {
    const PGPASSFILE = scratch({ pgpass: `*:*:*:*:${PASSWORD}\n` })('pgpass');
    chmodSync(PGPASSFILE, 0o600);
    expect(await failure(db.table('users'), { PGPASSWORD, PGPASSFILE })).toMatch(/PostgreSQL refused[^]*PGPASSWORD/);
  });

  test('a server with no TLS, where that is required, and one that asks for an unknown login', async () => {
    const GSSAPI = Buffer.from('520000000800000007', 'hex');
    const isTlsRequest = (chunk) => chunk.length === 8;
    const port = await listening((client) =>
      client.on('error', () => undefined).on('data', (chunk) => client.write(isTlsRequest(chunk) ? 'N' : GSSAPI)),
    );
    expect(await failure(`${db.table('users', port)}?sslmode=require`)).toMatch(/Cannot make a TLS connection/);
    expect(await failure(db.table('users', port))).toMatch(/Cannot connect to PostgreSQL.*authentication/);
  });
});

describe('logging in', () => {
  const attempt = (user, host, query, PGPASSWORD = PASSWORD) =>
    folder(IDS, { PGPASSWORD }).attempt([
      'join',
      `postgresql://${user}@${host}:${db.port}/shop/users?${query}`,
      'ids.csv',
      '--on',
      'id',
    ]);

  test.each([
    ['127.0.0.1', 'sslmode=disable', true],
    ['localhost', 'sslmode=require', false],
    ['localhost', 'sslrootcert=OWN', true],
    ['127.0.0.1', 'sslmode=verify-full&sslrootcert=OWN', false],
    ['127.0.0.1', 'sslmode=verify-ca&sslrootcert=OWN', true],
    ['localhost', 'ssl-mode=verify_ca&ssl-ca=OTHER', false],
  ])('to %s with %s', async (host, query, works) => {
    const authorities = { OWN: db.caFile, OTHER: makeCertificates(scratch({})()).caFile };
    const { status, stderr } = await attempt(
      'reader',
      host,
      query.replace(/OWN|OTHER/, (name) => authorities[name]),
    );
    expect([status, /Cannot make a TLS connection/.test(stderr)], stderr).toEqual([works ? 0 : 1, !works]);
  });

  test('needs no password where the server asks for none', async () => {
    expect(await attempt('trusted', '127.0.0.1', '', '')).toMatchObject({ status: 0 });
  });

  test('a password goes as plain text only over verified TLS', async () => {
    expect((await attempt('plain', 'localhost', '', 'in the clear')).stderr).toMatch(/only over verified TLS/);
    expect(await attempt('plain', 'localhost', `sslrootcert=${db.caFile}`, 'in the clear')).toMatchObject({
      status: 0,
    });
  });
});
