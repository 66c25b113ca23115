import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { previewOf } from '../../src/app/preview';
import { OpenStep } from '../../src/app/openSteps';
import { Servers } from '../../src/app/servers';
import { newJoin } from '../../src/join/description';
import { CellReading } from '../../src/tables/cellReading';
import { openInputs } from '../../src/tables/openTables';
import { project } from '../cli/cogroup';
import { scratch } from './scratch';

const { Database } = await initSqlJs();

function database(sql) {
  const made = new Database();
  made.exec(sql);
  return Buffer.from(made.export());
}

const SHOP = database(`
  CREATE TABLE People (id INTEGER PRIMARY KEY, name TEXT, boss REFERENCES people);
  INSERT INTO people VALUES (1, 'ana', NULL), (2, 'bo', 1), (3, 'cy', 1);
  CREATE TABLE "order" (id INTEGER PRIMARY KEY, name TEXT, who INT REFERENCES PEOPLE (ID), lost REFERENCES nowhere);
  INSERT INTO "order" VALUES (1, 'ana', 3, 1), (2, 'bo', 3, 1), (3, 'cy', 1, 1);
  CREATE TABLE slots (a, b, c, PRIMARY KEY (c, a, b)) WITHOUT ROWID;
  INSERT INTO slots VALUES (1, 2, 3), (2, 1, 3);
  CREATE TABLE lines (x, y, z, sale REFERENCES "order", FOREIGN KEY (x, y, z) REFERENCES slots);
  INSERT INTO lines VALUES (3, 1, 2, 2)`);
const MANY = database(`
  CREATE TABLE many (id INTEGER PRIMARY KEY, note TEXT); CREATE INDEX backwards ON many (id DESC);
  WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 30000)
  INSERT INTO many SELECT id, printf('%050d', id) FROM n`);

function opened(bytes, [left, right = left], use) {
  const path = scratch({ 'shop.db': bytes })('shop.db');
  const join = newJoin({ path, table: left }, { path, table: right });
  return Servers.use({}, new AbortController().signal, async ({ all: servers }) =>
    use(await openInputs(join, {}, { servers }), join),
  );
}

const read = (bytes, name) =>
  opened(bytes, [name], async ([table]) => {
    const rows = [];
    for await (const batch of new CellReading(table).batches()) for (const row of batch) rows.push(row);
    return { rows, ...table.info };
  });

test('values are exact, and columns have their declared types or else those of their values', async () => {
  const { rows, types, columns } = await read(
    database(`
      CREATE TABLE "a""; b" ("x"" y" BIGINT, r REAL, t VARCHAR(9), b BLOB, m DECIMAL(9, 2), d DATE, s DATETIME, u, g AS (u * 2));
      INSERT INTO "a""; b" VALUES
        (-9223372036854775808, 0.1 + 0.7, 'a' || char(0) || '😀', x'00ff', 1.5, '2024-01-31', 1700000000, 7),
        (9007199254740993, 9e999, '', x'', NULL, NULL, NULL, NULL),
        ('odd', NULL, printf('%.5000c', 'x'), x'6162', 2, NULL, NULL, 8)`),
    'a"; b',
  );
  expect(columns[0]).toBe('x" y');
  expect(rows).toEqual([
    ['-9223372036854775808', '0.7999999999999999', 'a\0😀', '00FF', '1.5', '2024-01-31', '1700000000', '7', '14'],
    ['9007199254740993', 'Infinity', '', '', null, null, null, null, null],
    ['odd', null, 'x'.repeat(5000), '6162', '2', null, null, '8', '16'],
  ]);
  expect(types.map(({ kind }) => kind).join(' ')).toBe(
    'integer float text binary decimal date integer integer integer',
  );
});

test('a view is read, and a table that is larger than its sample is read in order', async () => {
  const view = database(
    `CREATE VIEW sums AS SELECT 1 + 1 AS two, date('2024-01-31', '+1 day', 'localtime') IS NULL AS no, date('now') > '2020' AS yes`,
  );
  expect((await read(view)).rows).toEqual([['2', '0', '1']]);
  const { rows, isSizeUnknown } = await read(MANY);
  expect([rows.filter(([id], n) => Number(id) === n + 1).length, isSizeUnknown]).toEqual([30_000, false]);
});

test('a view of columns with no declared type, which SQLite calls BLOB, has their own values', async () => {
  const loose = database(`CREATE TABLE t (a, b); INSERT INTO t VALUES ('cafe', -5); CREATE VIEW v AS SELECT * FROM t`);
  expect(await read(loose, 'v')).toMatchObject({
    rows: [['cafe', '-5']],
    types: [{ kind: 'text' }, { kind: 'integer' }],
  });
});

test.each([
  ['order', 'people', 'who=id'],
  ['people', 'order', 'id=who'],
  ['people', 'people', 'boss=id'],
  ['lines', 'slots', 'x=c,y=a,z=b'],
])('the foreign key between %s and %s is the guess, however well other columns agree', async (left, right, key) => {
  const { guess, candidates } = await opened(SHOP, [left, right], async (tables, join) =>
    previewOf(await OpenStep.last(join, tables)),
  );
  const keyOf = ({ on }) => on.map((part) => `${part.left}=${part.right}`).join();
  expect(keyOf(guess)).toBe(key);
  expect(candidates.map(keyOf).lastIndexOf(key)).toBe(0);
});

test.each([
  ['cut short', MANY.subarray(0, -100), /damaged or incomplete/],
  ['overwritten', Buffer.from(MANY).fill(0xff, 1_600_000, 1_700_000), /damaged or incomplete/],
  ['without tables', database('PRAGMA user_version = 1'), /has no tables/],
  ['in UTF-16', database(`PRAGMA encoding = 'UTF-16le'; CREATE TABLE t (a); INSERT INTO t VALUES ('x')`), /UTF-16/],
  ['with bad text', database(`CREATE TABLE t (a); INSERT INTO t VALUES (CAST(x'61e9' AS TEXT))`), /not UTF-8/],
  [
    'with a broken view',
    database('CREATE TABLE t (a); CREATE VIEW v AS SELECT * FROM t; DROP TABLE t'),
    /no such table/,
  ],
  ['with several tables', SHOP, /several tables/],
])('a file that is %s is refused', async (_, bytes, reason) => {
  await expect(read(bytes)).rejects.toThrow(reason);
});

test('the command joins three tables of a file by their foreign keys, and leaves the file alone', () => {
  const { run, list, at } = project({ shop: SHOP });
  const tables = 'shop shop --left-table order --right-table people --then shop --right-table lines';
  const { stdout } = run('join', ...tables.split(' '), '--select', 'order.name,people.name,lines.x');
  expect(stdout).toBe('name,name_right,x\nbo,cy,3\n');
  expect([list(), readFileSync(at('shop')).equals(SHOP)]).toEqual([['a.csv', 'b.csv', 'shop'], true]);
});

test('a glob may match one database, but not two', () => {
  const { run } = project({ 'dumps/shop-1.db': SHOP, 'dumps/shop-2.db': SHOP });
  const join = (glob) => run('join', glob, 'a.csv', '--left-table', 'people', '--on', 'name', '--type', 'semi');
  expect(join('dumps/*-1.db').stdout).toBe('id,name,boss\n1,ana,\n2,bo,1\n3,cy,1\n');
  expect(join('dumps/*.db').stderr).toMatch(/only as a single file/);
});

test('the command says why an encrypted or a packed database is not read, and still reads text named .db', () => {
  const { run } = project({
    'x.sqlite': Buffer.alloc(4096, '\x02\x91\xe7', 'latin1'),
    'x.db.gz': gzipSync(SHOP),
    'x.db': 'user\n1\n',
  });
  expect(run('join', 'x.sqlite', 'a.csv').stderr).toMatch(/x.sqlite as SQLite/);
  expect(run('join', 'x.db.gz', 'a.csv').stderr).toMatch(/only as a single file/);
  expect(run('join', 'x.db', 'a.csv', '--on', 'user').stdout).toBe('user,name\n1,ana\n');
});

test('a database that is in use is copied to --temp-dir', () => {
  const { run } = project({ 'shop.db': SHOP });
  const joinIn = (folder) =>
    run('join', 'shop.db', 'a.csv', '--left-table', 'People', '--on', 'name', '--temp-dir', folder);
  expect(joinIn('missing')).toMatchObject({ status: 1, stderr: expect.stringContaining('missing') });
  expect(joinIn('.').status).toBe(0);
});
