import { chmodSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { LOGS, USERS } from '../cli/cogroup';
import { lines } from '../lines';
import { LOOSE_CLASSES } from '../matching/spellings';
import { HARD_FILES, HARD_KEY } from './hardData';
import { PASSWORD, start, useLocalRunner, useMariaDb, workspace } from './support';

const runner = useLocalRunner();
const db = useMariaDb();
const SMALL = { 'left.csv': USERS, 'right.csv': LOGS };
const INPUTS = ['join', 'left.csv', 'right.csv'];
const ON_HADOOP = [...INPUTS, '--engine', 'hadoop'];

const onHadoop = (files, env = {}) => workspace(files, { HADOOP_HOME: runner.home, ...env });
/** Whatever could hold the user's rows. Hadoop's own staging folder has only the job. */
const drafts = () =>
  readdirSync(path.join(runner.home, 'tmp'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.name.startsWith('.cogroup') || (entry.isFile() && !/staging/.test(entry.parentPath)))
    .map(({ name }) => name);

/** Runs one join on both engines, and holds their part files and counts equal. */
async function compareEngines(files, options, env) {
  const { run, parts, json } = onHadoop(files, env);
  for (const engine of ['local', 'hadoop']) {
    await run(...INPUTS, ...options, '--engine', engine, '--parts', engine, '--summary', `${engine}.json`);
  }
  expect(parts('hadoop')).toEqual(parts('local'));
  const counts = ({ rows, sides, counters: { MAP_INPUT_RECORDS, REDUCE_INPUT_GROUPS, REDUCE_OUTPUT_RECORDS } }) => ({
    rows,
    sides,
    counters: [MAP_INPUT_RECORDS, REDUCE_INPUT_GROUPS, REDUCE_OUTPUT_RECORDS],
  });
  expect(counts(json('hadoop.json'))).toEqual(counts(json('local.json')));
  expect(drafts()).toEqual([]);
  return { parts: parts('hadoop'), summary: json('hadoop.json') };
}

describe('Hadoop and the bundled engine write the same bytes', () => {
  test.each(JOIN_TYPES)('%s join, with three reducers', async (type) => {
    const { parts, summary } = await compareEngines(HARD_FILES, [...HARD_KEY, '--type', type, '--reducers', '3']);
    for (const reducer of [0, 1, 2]) expect(parts[`part-r-0000${reducer}`]).not.toBe('');
    expect(summary.sides.left).toMatchObject({ records: 160, keyless: expect.toSatisfy((count) => count > 0) });
    expect(summary.findings.map(({ kind }) => kind)).toContain('many-to-many');
  });

  test.each([
    ['--select right.note,right.k1,left.note --indicator --output-delimiter tab'],
    ['--keep-keys --match exact --null NA --null 北京'],
  ])('%s', (options) =>
    compareEngines(HARD_FILES, [...HARD_KEY, '--type', 'full', '--reducers', '2', ...options.split(' ')]),
  );

  test('numbers, dates and letter case', async () => {
    const shared = [
      ...[
        '007',
        '+7',
        '7.0',
        '0.7e1',
        '7.',
        '.70E1',
        '-0',
        '0e5',
        '1e99',
        '1e100',
        '1e-7',
        '1,000',
        '9007199254740993',
        '-.5',
      ],
      ...[
        'Straße',
        'STRASSE',
        'ΟΔΟΣ',
        'Α1Σ',
        'ΑΣ_Β',
        'ΑΣ.Β',
        'ΑΣΣ',
        'Σ',
        'οδος',
        'İ',
        'ǅ',
        'ﬁ',
        'FI',
        '2024-01-31',
        '20240131',
        '2024年1月31日',
        '31 Jan 2024',
      ],
      ...[
        '31-jan-24',
        'January 31, 2024',
        'Sept. 3 1999',
        '2024/2/30',
        '2024-01-31T23:59:59Z',
        '3 Mai 2024',
        '03/02/2024',
      ],
      ...['1/2/69 3:04 pm', '03.02.2024', '2024-00-10', '0001-01-01', '2024-01-31\n'],
    ];
    const file = (proof) => `k\n${[...shared, proof].map((key) => `"${key}"\n`).join('')}`;
    const files = { 'left.csv': file('31/01/2024'), 'right.csv': file('01/31/2024') };
    const rules = ['number', 'date', 'case'].flatMap((rule) => ['--match', rule]);
    const { summary } = await compareEngines(files, [
      '--on',
      'k',
      '--type',
      'full',
      '--keep-keys',
      '--reducers',
      '3',
      ...rules,
    ]);
    expect(summary.rows.inner).toBeGreaterThan(2 * shared.length);
  });

  test('loose spellings, accepted pairs and NULLs that match', async () => {
    const keys = [...LOOSE_CLASSES.flat(), '', '=""', '＼Ｎ', 'n/a', 'NA'];
    const file = `k,j\n${lines(keys.length, (n) => `"${keys[n].replaceAll('"', '""')}",${n % 7 === 0 ? 'x' : ''}`)}`;
    const rules = ['--match', 'loose', '--match', 'nulls', '--null', 'N/A', '--pair', 'Łódź=NA', '--pair', '2=x=y'];
    const options = ['--on', 'k', '--on', 'j', '--reducers', '3', ...rules];
    const { summary } = await compareEngines({ 'left.csv': file, 'right.csv': file }, options);
    expect(summary.sides.left.matched).toBe(keys.length);
  });

  test('a hot key with more right records than the reducer’s heap holds', async () => {
    const files = {
      'left.csv': 'k,l\nhot,1\nhot,2\nz,3\n',
      'right.csv': `k,r\n${lines(700_000, (n) => `hot,${n}`)}z,0\n`,
    };
    const { summary } = await compareEngines(files, ['--on', 'k'], { HADOOP_CLIENT_OPTS: '-Xmx80m' });
    expect(summary.rows.inner).toBe(1_400_001);
  });

  test.each(['out.csv', 'out.json'])('a result that comes back as %s', async (name) => {
    const right = '{"user": 1, "n": 1.50, "t": ""}\n{"user": 2, "t": "\\\\N"}\n{"user": 7, "n": null, "t": " "}\n';
    const { run, read } = onHadoop({ 'left.csv': `\ufeff${USERS}`, 'right.jsonl': right });
    const join = ['join', 'left.csv', 'right.jsonl', '--type', 'full', '--on', 'user', '--reducers', '2', '-o'];
    await run(...join, name);
    await run(...join, `hadoop-${name}`, '--engine', 'hadoop');
    expect(read(`hadoop-${name}`)).toBe(read(name));
  });
});

test('prints the result, and reports the job, its counters and the lost rows', async () => {
  const { stdout, stderr } = await onHadoop(SMALL).run(...ON_HADOOP);
  expect(stdout).toBe('user,name,event\n1,ana,login\n1,ana,logout\n2,bo,login\n');
  expect(stderr).toMatch(/^Submitted job_local\d+_0001$[^]*^map 100%, reduce 100%$[^]*^ {2}MAP_INPUT_RECORDS=7$/m);
  expect(stderr).toContain(
    'left.csv: 1 of 3 rows has a key that the other side lacks. The inner join drops such rows.',
  );
});

test.each([
  ['an unmet --expect', SMALL, ['--expect', '1:1'], /The right keys must be unique, but "1" occurs 2 times/],
  ['a result past --max-rows', SMALL, ['--max-rows', '2'], /passed the limit of 2 rows.*--max-rows/],
  ['a cell that \\x01 cannot hold', HARD_FILES, [...HARD_KEY, '--output-delimiter', '\\x01'], /needs quotes/],
  [
    'a bad row, by its line here',
    { ...SMALL, 'left.csv': `${USERS}4,d,extra\n` },
    ['--on', 'user'],
    /left\.csv:5: this row has 3 cells/,
  ],
])('stops at %s, and leaves nothing', async (_, files, options, reason) => {
  const { attempt, list } = onHadoop(files);
  const { status, stderr } = await attempt([...ON_HADOOP, ...options, '-o', 'out.csv']);
  expect(stderr).toMatch(reason);
  expect([status, list(), drafts()]).toEqual([1, ['left.csv', 'right.csv'], []]);
});

test('Ctrl-C in the middle of a job leaves none of its rows behind', async () => {
  const running = onHadoop({ ...SMALL, 'left.csv': `user,n\n${lines(600_000, (n) => `${n},x`)}` }).begin([
    ...ON_HADOOP,
    '--on',
    'user',
  ]);
  await running.said(/^map [1-9]/m);
  running.child.kill('SIGINT');
  expect([(await running.ended).status, drafts()]).toEqual([130, []]);
});

test('with no JDK, it says what to set', async () => {
  const { attempt, at } = onHadoop(SMALL);
  const { status, stderr } = await attempt(ON_HADOOP, { JAVA_HOME: at() });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/There is no bin\/javac in .*Install a JDK, and set JAVA_HOME/),
  ]);
});

test('Hadoop is given no password, column name or path', async () => {
  await db.sql('CREATE TABLE spied (user INT, secret_column INT); INSERT INTO spied VALUES (1, 2)');
  const spy = `#!/bin/sh\n{ echo "$@"; env; } >> "$SEEN"\nHADOOP_HOME='${runner.home}' exec '${runner.home}/bin/hadoop' "$@"\n`;
  const { attempt, at, read } = onHadoop({ ...SMALL, 'spy/bin/hadoop': spy });
  chmodSync(at('spy/bin/hadoop'), 0o755);
  const args = ['join', db.table('spied'), 'right.csv', '--on', 'user', '--engine', 'hadoop'];
  expect((await attempt(args, { HADOOP_HOME: 'spy', SEEN: at('seen') })).stdout).toContain('1,2,logout');
  expect(read('seen')).toContain('jar cogroup.jar');
  for (const secret of [PASSWORD, 'secret_column', 'right.csv']) expect(read('seen')).not.toContain(secret);
});

test('an exported project builds and runs as its README says', async () => {
  await db.sql(
    `CREATE TABLE \`it's\` (k1 TEXT, k2 TEXT, \`$(id)\` TEXT); INSERT INTO \`it's\` VALUES ('1', '3', 'a\\nb'), ('北京', NULL, '')`,
  );
  const { run, at, read, parts } = onHadoop({
    ...HARD_FILES,
    'bin/cogroup': `#!/bin/sh\nexec '${process.execPath}' "$CLI" "$@"\n`,
  });
  chmodSync(at('bin/cogroup'), 0o755);
  const join = ['join', 'left.csv', db.table("it's"), ...HARD_KEY, '--type', 'full', '--reducers', '2'];
  await run(...join, '--parts', 'local');
  await run(...join, '--export-job', 'my job');

  const [, commands] = /```sh\n([^]*?)```/.exec(read('my job/README.md'));
  const PATH = [at('bin'), path.join(runner.home, 'bin'), process.env.PATH].join(path.delimiter);
  const env = { PATH, CLI: path.resolve('dist/cli.js'), MYSQL_PWD: PASSWORD };
  const { status, stdout, stderr } = await start('sh', ['-ec', commands], { cwd: at('my job'), env }).ended;
  expect(status, stdout + stderr).toBe(0);
  expect(parts('my job/my-job/result')).toMatchObject(parts('local'));
  expect(stdout).toContain(read('local/part-r-00000') + read('local/part-r-00001'));
});

test('the job’s Java passes the compiler’s lint, for Java 8', async () => {
  const sources = readdirSync('dist/java', { recursive: true }).filter((file) => file.endsWith('.java'));
  const CLASSPATH = (await start(path.join(runner.home, 'bin', 'hadoop'), ['classpath']).ended).stdout.trim();
  // The three that are left out are about Hadoop's jars and the release, not about our code.
  const options = ['--release', '8', '-Xlint:all,-classfile,-path,-options', '-Werror', '-d', workspace().at()];
  const linted = await start('javac', [...options, ...sources], { cwd: 'dist/java', env: { CLASSPATH } }).ended;
  expect(linted).toEqual({ status: 0, stdout: '', stderr: '' });
});
