import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '../../scripts/services/certificates';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { Servers } from '../../src/app/servers';
import { CellReading } from '../../src/tables/cellReading';
import { CLI } from '../cli/cogroup';
import { scratch } from '../tables/scratch';
import { PASSWORD, start, useMariaDb, workspace } from './support';

const db = useMariaDb();
const ODD_TABLE = 'a`b.c /?#表';
const IDS = { 'ids.csv': 'id\n1\n2\n3\n' };

beforeAll(async () => {
  await db.sql(`
    CREATE TABLE users (id INT PRIMARY KEY, name VARCHAR(20), INDEX (name));
    INSERT INTO users VALUES (1, 'zed'), (2, ''), (3, NULL), (4, 'ana');
    CREATE TABLE logs (n INT PRIMARY KEY, id INT, event TEXT);
    INSERT INTO logs VALUES (1, 2, 'in'), (2, 1, 'in'), (3, 9, 'in'), (4, 1, 'out'), (5, NULL, 'in');
    CREATE TABLE nothing (id INT, note TEXT);
    CREATE VIEW named AS SELECT * FROM users WHERE name <> '';
    CREATE TABLE many (id INT PRIMARY KEY, note VARCHAR(100));
    INSERT INTO many SELECT seq, REPEAT('x', 90) FROM seq_1_to_300000;
    CREATE TABLE \`a\`\`b.c /?#表\` (id INT, \`x\`\`; DROP TABLE users; ?\` INT);
    INSERT INTO \`a\`\`b.c /?#表\` VALUES (1, 7);
    CREATE TABLE typed (
      id INT PRIMARY KEY, big BIGINT, unsigned_big BIGINT UNSIGNED, money DECIMAL(30, 10), real_number DOUBLE,
      padded INT(5) ZEROFILL, day DATE, moment DATETIME(6), span TIME, words TEXT, latin VARCHAR(9) CHARSET latin1,
      bytes VARBINARY(9), lump BLOB, bits BIT(12), doc JSON, pick ENUM('a', 'b'));
    SET SESSION sql_mode = '';
    INSERT INTO typed VALUES
      (1, 9007199254740993, 18446744073709551615, 12345678901234567890.1, 1e100, 7, '0000-00-00',
       '2024-03-10 02:30:00.000001', '-838:59:59', '😀 "中",\\r\\n文', 'café', 0x00ff, 0xdead, 5, '{"a": 1.10}', 'b'),
      (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\\\\N', '', '', NULL, NULL, NULL, NULL),
      (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, REPEAT('长', 3000), ' ', NULL, NULL, NULL, NULL, NULL)`);
});

const NULLS = Object.fromEntries(
  'big unsigned_big money real_number padded day moment span bytes lump bits doc pick'
    .split(' ')
    .map((name) => [name, null]),
);
const TYPED = [
  {
    id: '1',
    big: '9007199254740993',
    unsigned_big: '18446744073709551615',
    money: '12345678901234567890.1000000000',
    real_number: '1e100',
    padded: '00007',
    day: '0000-00-00',
    moment: '2024-03-10 02:30:00.000001',
    span: '-838:59:59',
    words: '😀 "中",\r\n文',
    latin: 'café',
    bytes: '00FF',
    lump: 'DEAD',
    bits: '0005',
    doc: '{"a": 1.10}',
    pick: 'b',
  },
  { ...NULLS, id: '2', words: '\\N', latin: '', bytes: '' },
  { ...NULLS, id: '3', words: '长'.repeat(3000), latin: ' ' },
];

/** Stands between the command and the server. `onBytes` is told how much the server has sent, and may hold it up. */
async function proxy(onBytes, change = (chunk) => chunk) {
  const server = createServer(async (client) => {
    const upstream = connect(db.port, '127.0.0.1');
    client
      .on('error', () => {})
      .on('close', () => upstream.destroy())
      .pipe(upstream);
    let sent = 0;
    try {
      for await (const chunk of upstream) {
        if ((await onBytes((sent += chunk.length))) === 'cut') break;
        client.write(change(chunk, sent));
      }
    } catch {
      // The client has gone.
    }
    client.end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return server.address().port;
}

const withTable = (name, use) =>
  Servers.use({ password: async () => PASSWORD }, new AbortController().signal, async (servers) =>
    use((await servers.remote.open({ input: { path: db.table(name) }, name })).finish(() => [])),
  );

describe('a table as an input', () => {
  const SQL = {
    inner: 'SELECT id, name, n, event FROM users JOIN logs USING (id)',
    left: 'SELECT id, name, n, event FROM users LEFT JOIN logs USING (id)',
    right: 'SELECT id, name, n, event FROM users RIGHT JOIN logs USING (id)',
    semi: 'SELECT * FROM users u WHERE EXISTS (SELECT 1 FROM logs l WHERE l.id = u.id)',
    anti: 'SELECT * FROM users u WHERE NOT EXISTS (SELECT 1 FROM logs l WHERE l.id = u.id)',
  };
  SQL.full = `${SQL.left} UNION ${SQL.right}`;

  test.each(JOIN_TYPES)('the %s join equals MariaDB’s own', async (type) => {
    const { run, json } = workspace();
    await run('join', db.table('users'), db.table('logs'), '--on', 'id', '--type', type, '-o', 'out.json');
    const asText = (rows) =>
      rows.map((row) => JSON.stringify(row, (_, cell) => (typeof cell === 'number' ? `${cell}` : cell))).sort();
    expect(asText(json('out.json'))).toEqual(asText(await db.sql(SQL[type])));
  });

  test('values are as the server prints them, in any time zone', async () => {
    const { run } = workspace(IDS, { TZ: 'America/New_York' });
    const { stdout } = await run('join', db.table('typed'), 'ids.csv', '--on', 'id');
    expect(parse(stdout)).toEqual([
      Object.keys(TYPED[0]),
      ...TYPED.map((row) => Object.keys(TYPED[0]).map((name) => row[name] ?? '')),
    ]);
  });

  test('in JSON they keep their types, where those hold them', async () => {
    const { run, json, read } = workspace(IDS);
    await run('join', db.table('typed'), 'ids.csv', '--on', 'id', '-o', 'out.json');
    expect(json('out.json')).toMatchObject([
      {
        id: 1,
        real_number: 1e100,
        padded: '00007',
        day: '0000-00-00',
        moment: '2024-03-10T02:30:00.000001',
        doc: { a: 1.1 },
      },
      { ...NULLS, id: 2, words: '\\N', latin: '', bytes: '' },
      { ...NULLS, id: 3, latin: ' ' },
    ]);
    expect(read('out.json')).toMatch(/9007199254740993.*18446744073709551615.*12345678901234567890\.1000000000/);
  });

  test('a TIMESTAMP meets the same instant in a file, whatever the server’s zone', async () => {
    await db.sql(`SET time_zone = '+08:00'; SET GLOBAL time_zone = '+08:00';
      CREATE TABLE hours (at TIMESTAMP, rain TEXT); INSERT INTO hours VALUES ('2024-03-01 13:00', 'no'), ('2024-03-01 14:00', 'yes')`);
    onTestFinished(() => db.sql('SET GLOBAL time_zone = DEFAULT; SET time_zone = DEFAULT'));
    const { run } = workspace({ 'a.csv': 'at,n\n2024-03-01T05:00:00Z,1\n2024-03-01 06:00,2\n' });
    const { stdout } = await run('join', db.table('hours'), 'a.csv', '--on', 'at');
    expect(stdout).toBe('at,rain,n\n2024-03-01 05:00:00,no,1\n2024-03-01 06:00:00,yes,2\n');
  });

  test('its columns have their declared types', async () => {
    const integer = (bits, unsigned?) => ({ kind: 'integer', bits, unsigned });
    const declared = {
      BOOLEAN: integer(32),
      YEAR: integer(32),
      'INT UNSIGNED': integer(32, true),
      BIGINT: integer(64),
      'DECIMAL(12, 2)': { kind: 'decimal', precision: 12, scale: 2 },
      'DECIMAL(5) UNSIGNED': { kind: 'decimal', precision: 5, scale: 0 },
      FLOAT: { kind: 'float', bits: 32 },
      DOUBLE: { kind: 'float', bits: 64 },
      DATE: { kind: 'date' },
      TIME: { kind: 'time' },
      'DATETIME(4)': { kind: 'timestamp', utc: false, digits: 6 },
      TIMESTAMP: { kind: 'timestamp', utc: true, digits: 3 },
      JSON: { kind: 'json' },
      BLOB: { kind: 'binary' },
      'BIT(3)': { kind: 'binary' },
      UUID: { kind: 'text' },
      "ENUM('a')": { kind: 'text' },
      TEXT: { kind: 'text' },
    };
    await db.sql(`CREATE TABLE declared (${Object.keys(declared).map((type, n) => `c${n} ${type}`)})`);
    expect(await withTable('declared', ({ info }) => info.types)).toEqual(Object.values(declared));
  });

  test('only the columns that are needed are fetched', async () => {
    const rows = await withTable('logs', async (table) => {
      const read = (options) => table.read({ ...options, columns: [0, 2] });
      for await (const batch of new CellReading({ ...table, read }).batches()) return batch;
    });
    expect(rows.slice(0, 2)).toEqual([
      ['1', null, 'in'],
      ['2', null, 'in'],
    ]);
  });

  test('its key is found, and its order is its primary key’s, not that of an index', async () => {
    const { stdout } = await workspace(IDS).run('join', db.table('users'), 'ids.csv', '--order', 'left');
    expect(stdout).toBe('id,name\n1,zed\n2,\n3,\n');
  });

  test.each([
    ['a view', 'named', 'id,name\n1,zed\n2,\n3,\n'],
    ['an empty table', 'nothing', 'id,note\n1,\n2,\n3,\n'],
    ['names that look like SQL', ODD_TABLE, 'id,x`; DROP TABLE users; ?\n1,7\n2,\n3,\n'],
  ])('%s', async (_, table, result) => {
    const { stdout } = await workspace(IDS).run('join', 'ids.csv', db.table(table), '--on', 'id', '--type', 'left');
    expect(stdout).toBe(result);
  });

  test('the server’s own select limit does not cut it short', async () => {
    await db.sql('SET GLOBAL sql_select_limit = 2');
    onTestFinished(() => db.sql('SET GLOBAL sql_select_limit = DEFAULT'));
    const { stdout } = await workspace(IDS).run('join', db.table('users'), 'ids.csv', '--on', 'id');
    expect(stdout).toBe('id,name\n1,zed\n2,\n3,\n');
  });

  test('both tables are read from one snapshot', async () => {
    await db.sql('CREATE TABLE later (id INT); INSERT INTO later VALUES (1)');
    let inserted;
    const port = await proxy((sent) => sent > 8e6 && (inserted ??= db.sql('INSERT INTO later VALUES (2)')));
    const { stdout } = await workspace().run(
      'join',
      db.table('many', port),
      db.table('later', port),
      '--on',
      'id',
      '--select',
      'left.id,left.note',
    );
    expect(inserted).toBeDefined();
    expect(stdout).toBe(`id,note\n1,${'x'.repeat(90)}\n`);
  });

  test('a table larger than the heap streams through it', async () => {
    const { attempt, json } = workspace(IDS);
    await db.sql(
      `CREATE VIEW wide AS SELECT id, CAST(REPEAT(note, IF(id < 20000, 100, 4)) AS CHAR(9000)) AS note FROM many`,
    );
    const args = ['join', db.table('wide'), 'ids.csv', '--on', 'id', '--memory', '64M', '--summary', 's.json'];
    expect((await attempt(args, { NODE_OPTIONS: '--max-old-space-size=96' })).status).toBe(0);
    expect(json('s.json').rows).toMatchObject({ inner: 3, left: 300_000 });
  });

  test('a saved join names it, and an exported page does not', async () => {
    const saved = {
      version: 1,
      left: { path: db.table('users') },
      right: { path: 'ids.csv' },
      on: [{ left: 'id', right: 'id' }],
    };
    const { run, read } = workspace({ ...IDS, 'a.join.json': JSON.stringify(saved) });
    expect((await run('run', 'a.join.json', '--html', 'page.html')).stdout).toBe('id,name\n1,zed\n2,\n3,\n');
    expect(read('page.html')).not.toMatch(/reader@|s3cr/);
  });
});

describe('failures', () => {
  const fails = async (address, reason, env = {}) => {
    const { attempt, list } = workspace(IDS);
    const { status, stderr } = await attempt(['join', address, 'ids.csv', '--on', 'id', '-o', 'out.csv'], env);
    expect(stderr).toMatch(reason);
    expect({ status, files: list() }).toEqual({ status: 1, files: ['ids.csv'] });
  };

  test('a wrong password', () =>
    fails(db.table('users'), /refused the user name or the password.*MYSQL_PWD/, { MYSQL_PWD: 'wrong' }));
  test('no password', () => fails(db.table('users'), /refused.*MYSQL_PWD/, { MYSQL_PWD: undefined }));
  test('an account that logs in with ed25519', async () => {
    await db.sql(
      `INSTALL SONAME 'auth_ed25519'; CREATE USER signer@'127.0.0.1' IDENTIFIED VIA ed25519 USING PASSWORD(?)`,
      [PASSWORD],
    );
    await fails(db.table('users').replace('reader', 'signer'), /signer@.*client_ed25519.*mysql_native_password/);
  });
  test('an unknown table', () => fails(db.table('missing'), /Table 'shop.missing' doesn't exist/));
  test('a server that hangs up at once', async () =>
    fails(db.table('users', await proxy(() => 'cut')), /Cannot connect to MySQL/));

  test.each(['', '?ssl-mode=disabled'])('a connection that is lost in the middle of the rows %s', async (query) => {
    await fails(
      db.table('many', await proxy((sent) => sent > 8e6 && 'cut')) + query,
      /was lost before everything was read/,
    );
  });

  test('a query that the server kills', async () => {
    let killed;
    const kill = async () => {
      const [{ ID }] = await db.sql(
        `SELECT ID FROM information_schema.processlist WHERE user = 'reader' AND info IS NOT NULL`,
      );
      await db.sql(`KILL QUERY ${ID}`);
    };
    await fails(db.table('many', await proxy((sent) => sent > 4e6 && (killed ??= kill()))), /interrupted|was lost/);
  });

  test('Ctrl-C while the server is silent', async () => {
    const { begin, list } = workspace(IDS);
    const port = await proxy((sent) => sent > 4e6 && running.child.kill('SIGINT') && running.ended);
    const running = begin(['join', db.table('many', port), 'ids.csv', '--on', 'id', '-o', 'out.csv']);
    expect(await running.ended).toMatchObject({ status: 130, stderr: 'cogroup: Cancelled.\n' });
    expect(list()).toEqual(['ids.csv']);
  });

  describe('TLS', () => {
    const at = (host, query, port = db.port) => `mysql://reader@${host}:${port}/shop/users?${query}`;
    /** Clears the bit of the server's greeting that offers TLS. */
    const withoutTls = (chunk, sent) => {
      if (sent === chunk.length) chunk[chunk.indexOf(0, 5) + 15] &= ~0x08;
      return chunk;
    };
    const joins = async (address) =>
      expect((await workspace(IDS).run('join', address, 'ids.csv', '--on', 'id')).stdout).toContain('zed');

    test('is verified against a given authority', () => joins(at('localhost', `ssl-ca=${db.caFile}`)));
    test('refuses an unknown authority', () => fails(at('localhost', 'ssl-mode=REQUIRED'), /TLS.*self.signed/));
    test('refuses a certificate for another host', () =>
      fails(at('127.0.0.1', `ssl-ca=${db.caFile}`), /TLS.*127\.0\.0\.1 is not in/));

    test('verify_ca asks only for the authority, and verify_identity for the host too', async () => {
      await joins(at('127.0.0.1', `ssl-mode=verify_ca&ssl-ca=${db.caFile}`));
      await fails(
        at('127.0.0.1', `ssl-mode=VERIFY_CA&ssl-ca=${makeCertificates(scratch()()).caFile}`),
        /TLS.*certificate/,
      );
      await joins(at('localhost', `ssl-mode=verify_identity&ssl-ca=${db.caFile}`));
      await fails(at('127.0.0.1', `ssl-mode=verify_identity&ssl-ca=${db.caFile}`), /TLS.*127\.0\.0\.1 is not in/);
    });

    test('is used when it is offered, and given up only when it is not required', async () => {
      const seen = [];
      await joins(
        db.table(
          'users',
          await proxy(
            () => false,
            (chunk) => (seen.push(chunk), chunk),
          ),
        ),
      );
      expect(Buffer.concat(seen).includes('zed')).toBe(false);
      const port = await proxy(() => false, withoutTls);
      await joins(db.table('users', port));
      await fails(at('localhost', `ssl-ca=${db.caFile}`, port), /TLS.*does not support/);
    });
  });
});

test('at a terminal the password is asked for, unseen, and again if it is wrong', async () => {
  const { at, read } = workspace(IDS);
  const typist = `
import os, pty, sys
pid, terminal = pty.fork()
if pid == 0: os.execvp(sys.argv[1], sys.argv[1:])
answers, shown = ['wrong', os.environ['ANSWER']], b''
try:
    while chunk := os.read(terminal, 999):
        shown += chunk
        if shown.count(b'Password for') > 2 - len(answers): os.write(terminal, answers.pop(0).encode() + b'\\r')
except OSError: pass
print(shown.decode())`;
  const command = [process.execPath, CLI, 'join', db.table('users'), 'ids.csv', '--on', 'id', '-o', 'out.csv'];
  const { stdout } = await start('python3', ['-c', typist, ...command], { cwd: at(), env: { ANSWER: PASSWORD } }).ended;
  expect(stdout).toContain(`That was refused. Password for reader@127.0.0.1:${db.port}: `);
  expect(stdout).not.toMatch(/wrong|s3cr/);
  expect(read('out.csv')).toContain('zed');
});

describe('cogroup import', () => {
  test('writes parts that read back with their names, types and NULLs', async () => {
    const { run, list, json } = workspace(IDS);
    expect((await run('import', db.table('typed'), '--target-dir', 'typed')).stderr).toBe(
      'typed: 3 rows in typed (1 part)\n',
    );
    expect(list('typed')).toEqual(['_SUCCESS', '_schema.json', 'part-m-00000']);
    await run('join', 'typed', 'ids.csv', '--on', 'id', '-o', 'out.json');
    await run('join', db.table('typed'), 'ids.csv', '--on', 'id', '-o', 'direct.json');
    expect(json('out.json')).toEqual(json('direct.json'));
  });

  test('keeps the columns of an empty table', async () => {
    const { run } = workspace(IDS);
    await run('import', db.table('nothing'), '--target-dir', 'nothing');
    expect((await run('join', 'ids.csv', 'nothing', '--on', 'id', '--type', 'left')).stdout).toBe(
      'id,note\n1,\n2,\n3,\n',
    );
  });

  test('refuses a folder that exists, and leaves none when the connection is lost', async () => {
    const { attempt, list, read } = workspace({ 'old/part-m-00000': 'mine' });
    expect((await attempt(['import', db.table('users'), '--target-dir', 'old'])).stderr).toMatch(/old already exists/);
    const port = await proxy((sent) => sent > 8e6 && 'cut');
    expect((await attempt(['import', db.table('many', port), '--target-dir', 'new'])).status).toBe(1);
    expect([list(), read('old/part-m-00000')]).toEqual([['old'], 'mine']);
  });
});
