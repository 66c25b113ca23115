import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { LOGS, USERS } from '../cli/cogroup';
import { lines } from '../lines';
import { HARD_FILES, HARD_KEY } from './hardData';
import { SKEWED_FILES, sortedLines } from './skewedData';
import { useCluster, useLocalRunner, useMariaDb, workspace } from './support';

const cluster = useCluster();
const runner = useLocalRunner();
const db = useMariaDb();
const SMALL = { 'left.csv': USERS, 'right.csv': LOGS };

const onCluster = (files = {}) => workspace(files, { HADOOP_HOME: cluster.home });
const drafts = async () =>
  (await cluster.fs('-ls', '-R', '-C', '/')).split('\n').filter((file) => file.includes('.cogroup'));

test('two MariaDB tables, imported into HDFS and joined on YARN, give MariaDB’s own join', async () => {
  await db.sql(`
    CREATE TABLE products (product BIGINT PRIMARY KEY, name TEXT, price DECIMAL(12, 2));
    INSERT INTO products SELECT 9007199254740990 + seq, ELT(1 + seq % 4, '茶,绿', 'two\\n"lines"', '\\\\N', NULL), seq / 4 FROM seq_1_to_300;
    CREATE TABLE orders (id INT PRIMARY KEY, product BIGINT, day DATE);
    INSERT INTO orders SELECT seq, IF(seq % 50, 9007199254740990 + seq * 7 % 400, NULL), '2024-01-01' + INTERVAL seq DAY FROM seq_1_to_5000`);
  const { run } = onCluster();
  for (const table of ['orders', 'products'])
    await run('import', db.table(table), '--target-dir', `hdfs:///shop/${table}`);
  const join = [
    'join',
    'hdfs:///shop/orders',
    `${cluster.fileSystem}/shop/products`,
    '--on',
    'product',
    '--type',
    'left',
  ];
  const { stderr } = await run(...join, '--reducers', '2', '-o', 'hdfs:///shop/joined');

  const theirs = await db.sql(
    `SELECT CAST(id AS CHAR) a, CAST(product AS CHAR) b, day, name, price FROM orders LEFT JOIN products USING (product)`,
  );
  const ours = parse(await cluster.fs('-cat', '/shop/joined/part-r-*'));
  expect(ours).toHaveLength(5000);
  expect(ours.sort()).toEqual(theirs.map((row) => Object.values(row).map((cell) => cell ?? '')).sort());

  const [, application] = /^Submitted (application_\d+_\d+)/m.exec(stderr);
  expect(await cluster.yarn('application', '-status', application)).toMatch(/Final-State : SUCCEEDED/);
  expect(stderr).toMatch(/TOTAL_LAUNCHED_MAPS=2\n {2}TOTAL_LAUNCHED_REDUCES=2[^]*MAP_INPUT_RECORDS=5,300/);
  expect(await cluster.fs('-ls', '-C', '/shop', '/shop/joined')).toBe(
    lines(
      6,
      (n) =>
        `/shop/${['joined', 'orders', 'products', 'joined/_SUCCESS', 'joined/part-r-00000', 'joined/part-r-00001'][n]}`,
    ),
  );
});

test('the four strategies give the bundled engine’s rows on YARN, and shuffle as much as it says', async () => {
  const { run, at, read, json } = onCluster(SKEWED_FILES);
  const summaries = { local: [], hadoop: [] };
  for (const strategy of ['map-side', 'bloom', 'reduce-side', 'salted']) {
    const join = `join left.csv right.csv --on k --type left --reducers 2 --strategy ${strategy} --force`.split(' ');
    // The distributed cache lists its files with commas between, and they lie beside the result.
    const folder = `/by, strategy/${strategy}`;
    await run(...join, '--parts', 'local', '--summary', 'local.json');
    await run(...join, '-o', `hdfs://${folder}`, '--summary', 'hadoop.json');
    const here = readdirSync(at('local')).map((part) => read(`local/${part}`));
    expect(sortedLines(await cluster.fs('-cat', `${folder}/*`)), strategy).toEqual(sortedLines(here.join('')));
    for (const engine of ['local', 'hadoop']) summaries[engine].push(json(`${engine}.json`));
  }

  const counted = (engine, name) => summaries[engine].map(({ counters }) => counters[name] ?? 0);
  expect(counted('hadoop', 'REDUCE_INPUT_RECORDS')).toEqual(counted('local', 'REDUCE_INPUT_RECORDS'));
  for (const engine of ['local', 'hadoop']) {
    const bytes = counted(engine, 'REDUCE_SHUFFLE_BYTES');
    expect(bytes, engine).toEqual([...new Set(bytes)].sort((a, b) => a - b));
    expect(counted(engine, 'TOTAL_LAUNCHED_REDUCES'), engine).toEqual([0, 2, 2, 2]);
  }
  const loads = (engine) => summaries[engine].map(({ tasks }) => tasks.map(({ kind, records }) => [kind, records]));
  expect(loads('hadoop')).toEqual(loads('local'));
  expect(await drafts()).toEqual([]);
}, 600_000);

test('a chain leaves nothing in HDFS but its result', async () => {
  const { run, at } = onCluster({ ...SMALL, 'events.csv': 'event,kind\nlogin,in\n' });
  await cluster.fs('-mkdir', '/chain');
  await cluster.fs('-put', at('events.csv'), '/chain/events.csv');
  const first = 'join left.csv right.csv --on user --type left --strategy map-side';
  await run(...`${first} --then hdfs:///chain/events.csv --on event --type left -o hdfs:///chain/out`.split(' '));
  expect(await cluster.fs('-cat', '/chain/out/*')).toBe('1,ana,login,in\n2,bo,login,in\n1,ana,logout,\n3,cy,,\n');
  expect(await cluster.fs('-ls', '-C', '/chain')).toBe('/chain/events.csv\n/chain/out\n');
});

test('an existing folder is refused and kept, even with --force, and so is one inside an input', async () => {
  const { attempt, at } = onCluster(SMALL);
  await cluster.fs('-mkdir', '/taken');
  await cluster.fs('-put', at('left.csv'), '/taken/part-r-00000');
  const refusal = async (...args) => (await attempt(['join', ...args, '--on', 'user', '--force'])).stderr;
  expect(await refusal('left.csv', 'right.csv', '-o', 'hdfs:///taken')).toMatch(
    /^cogroup: hdfs:\/\/\/taken already exists/,
  );
  expect(await refusal('hdfs:///taken', 'right.csv', '-o', 'hdfs:///taken/out/')).toMatch(
    /would be inside an input folder/,
  );
  expect(await refusal('hdfs:///absent', 'right.csv')).toMatch(/Cannot read hdfs:\/\/\/absent: there is no such file/);
  expect(await cluster.fs('-cat', '/taken/*')).toBe(USERS);
});

test.each(['SIGINT', 'SIGKILL'])('%s kills the application and removes the staged files', async (signal) => {
  const { begin, list } = onCluster(SMALL);
  const running = begin(['join', 'left.csv', 'right.csv', '--engine', 'hadoop', '--reducers', '200', '-o', 'out.csv']);
  const [, application] = await running.said(/Submitted (application_\d+_\d+)/);
  expect(await cluster.fs('-ls', '.')).toMatch(/^drwx------ .*\.cogroup-/m);
  running.child.kill(signal);
  const { stderr } = await running.ended;
  if (signal === 'SIGINT') expect(stderr).toMatch(/Cancelled\.\n$/);
  // Ctrl-C waits for it. After a kill, the Hadoop client finishes by itself.
  if (signal === 'SIGKILL') await expect.poll(drafts).toEqual([]);
  expect(await drafts()).toEqual([]);
  expect(await cluster.yarn('application', '-status', application)).toMatch(/Final-State : KILLED/);
  expect(list()).toEqual(['left.csv', 'right.csv']);
});

test('when YARN cannot be reached it says so, and Ctrl-C still removes the staged files', async () => {
  const closed = createServer().listen(0, '127.0.0.1');
  await once(closed, 'listening');
  const { port } = closed.address();
  await once(closed.close(), 'close');
  const { at, begin } = onCluster(SMALL);
  cpSync(path.join(cluster.home, 'etc', 'hadoop'), at('conf'), { recursive: true });
  const site = readFileSync(at('conf/yarn-site.xml'), 'utf8');
  writeFileSync(
    at('conf/yarn-site.xml'),
    site.replace(/(?<=resourcemanager\.address<\/name><value>)[^<]*/, `127.0.0.1:${port}`),
  );
  const running = begin(['join', 'left.csv', 'right.csv', '--engine', 'hadoop'], { HADOOP_CONF_DIR: at('conf') });
  await running.said(new RegExp(`still trying to reach .*:${port}`));
  running.child.kill('SIGINT');
  expect([(await running.ended).status, await drafts()]).toEqual([130, []]);
});

test('bad data far into a file in HDFS stops the job at its first failure, and names the line', async () => {
  const { attempt, at } = onCluster({ ...SMALL, 'big.csv': `user,v\n${lines(30_000, (n) => `${n},x`)}1,2,3\n` });
  await cluster.fs('-put', at('big.csv'), '/big.csv');
  const { status, stderr } = await attempt([
    'join',
    'hdfs:///big.csv',
    'right.csv',
    '--on',
    'user',
    '-o',
    'hdfs:///never',
  ]);
  expect(stderr).toMatch(
    /The job was stopped\. hdfs:.*\/big\.csv:30002: this row has 3 cells, but the table has 2 columns\.\n$/,
  );
  expect([status, await drafts()]).toEqual([1, []]);
  expect(await cluster.fs('-ls', '-C', '/')).not.toContain('never');
});

describe('a file in HDFS is read in place as the bundled engine reads it here', () => {
  const rows = (count, ends) =>
    Array.from({ length: count }, (_, n) => `${n % 90}\x01名 "${n}${ends[n % ends.length]}`).join('');
  const HEADER = 'k;v\r\n';
  const FILES = {
    'other.csv': `k,w\n${lines(60, (n) => `${n},w${n}`)}张,zh\n`,
    'quoted.csv': HARD_FILES['left.csv'],
    'hive.txt': `k\x01v\n${rows(700, ['\n', '\r\n', '\r', '\n\n'])}7`,
    'odd,[name]*${user.name}/part-0': `Sales report\r\n\r\n${HEADER}1;"a;\r\nb"\r\n;;\r\n2\r\n3;c\r\n`,
    'odd,[name]*${user.name}/part-1': `\ufeff${HEADER.toUpperCase()}4;d"e\r\n"";\r\n`,
    'odd,[name]*${user.name}/part-2': Buffer.concat([gzipSync('5;f\n'), gzipSync('6;g')]),
    'odd,[name]*${user.name}/part-3': Buffer.from(`\ufeff${HEADER}张;h\r\n`, 'utf16le'),
    'odd,[name]*${user.name}/part-4': '',
    'odd,[name]*${user.name}/part-5': `Sales report\n${HEADER}8;i\n`,
    'odd,[name]*${user.name}/_SUCCESS': 'not;data',
    'gbk.csv': Buffer.from('7365703d2c0a6b2c20760ad5c52c20b1b1bea90a312c20780a', 'hex'),
    'rows.jsonl': '{"k": 1, "v": null}\n{"k": 99, "v": [1]}\n',
    'dates.csv': `k\n31/01/2024\n${lines(25_000, () => '03/02/2024')}01/31/2024\n`,
    'mixed/part-0': `k,v\n${lines(110_000, (n) => `${n},${'x'.repeat(40)}`)}`,
    'mixed/part-1': '1\tb\n2\tc\n',
    'damaged.gz': Buffer.concat([
      gzipSync(`k,v\n${lines(200_000, (n) => `${n},${'x'.repeat(40)}`)}`),
      gzipSync('1,y\n').fill(7, 0, 1),
    ]),
    'huge.csv': `k,v\n${lines(400_000, (n) => `${n},${'x'.repeat(40)}`)}`,
  };
  beforeAll(() => cluster.fs('-mkdir', '/in'));

  /** The local runner reads the cluster's files too, and starts much sooner. */
  async function inHdfs(name) {
    const files = Object.entries(FILES).filter(([file]) => file.startsWith(name) || file === 'other.csv');
    const folder = workspace(Object.fromEntries(files.map(([file, content]) => [`data/${file}`, content])), {
      HADOOP_HOME: runner.home,
    });
    const place = `/in/${name.replace(/\W.*/, '')}`;
    await cluster.fs(
      `-Ddfs.blocksize=${name === 'hive.txt' || name === 'quoted.csv' ? 1024 : 1 << 27}`,
      '-put',
      folder.at('data'),
      place,
    );
    return { ...folder, address: `${cluster.fileSystem}${place}/${name}` };
  }

  test.each([
    ['quoted.csv', 1, []],
    ['hive.txt', 9, []],
    ['odd,[name]*${user.name}', 5, []],
    ['gbk.csv', 1, ['--left-encoding', 'gbk']],
    ['rows.jsonl', 1, []],
  ])('%s, by %i mappers', async (name, mappers, options) => {
    const { run, json, address } = await inHdfs(name);
    const key = name === 'quoted.csv' ? HARD_KEY : ['--on', 'k'];
    const join = (left, summary) =>
      run(
        'join',
        left,
        name === 'quoted.csv' ? left : 'data/other.csv',
        ...key,
        '--type',
        'full',
        ...options,
        '--summary',
        summary,
      );
    const [here, there] = [await join(`data/${name}`, 'here.json'), await join(address, 'there.json')];
    expect(there.stdout).toBe(here.stdout);
    expect(json('there.json').sides).toEqual(json('here.json').sides);
    expect(there.stderr.match(/\d+ blank/g)).toEqual(here.stderr.match(/\d+ blank/g));
    // The local runner counts no launched maps, but each reducer fetches from every one.
    expect(json('there.json').counters.SHUFFLED_MAPS).toBe(mappers + 1);
  });

  test.each([
    ['dates.csv', ['--match', 'date'], /The date "01\/31\/2024" does not fit its column's order, dmy/],
    ['mixed', [], /part-1:2: this file has another separator/],
    ['damaged.gz', [], /damaged\.gz:\d+: cannot read on from here: not a gzip file/],
  ])('what is wrong with %s past the sample stops the job', async (name, options, reason) => {
    const { attempt, address } = await inHdfs(name);
    const result = await attempt(['join', address, 'data/other.csv', '--on', 'k', ...options]);
    expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(reason) });
  });

  test('only its start is read here', async () => {
    // Hadoop's replies are copied aside. Exporting a job reads what a run reads here, and no mapper reads the rest.
    const { attempt, address, at } = await inHdfs('huge.csv');
    mkdirSync(at('bin'));
    writeFileSync(at('bin/hadoop'), `#!/bin/sh\n'${cluster.home}/bin/hadoop' "$@" | tee -a '${at('replies')}'\n`, {
      mode: 0o755,
    });
    const { status } = await attempt(['join', address, 'data/other.csv', '--on', 'k', '--export-job', 'job'], {
      HADOOP_HOME: at(),
    });
    expect(status).toBe(0);
    expect(statSync(at('replies')).size).toSatisfy((size) => size > 1e6 && size < FILES['huge.csv'].length / 2);
  });
});
