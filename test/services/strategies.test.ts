import { chmodSync, readdirSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { LOGS, USERS } from '../cli/cogroup';
import { lines } from '../lines';
import { HARD_FILES, HARD_KEY } from './hardData';
import { SKEWED_FILES, sortedLines } from './skewedData';
import { start, useLocalRunner, workspace } from './support';

const runner = useLocalRunner();
const SMALL = { 'left.csv': USERS, 'right.csv': LOGS };
const INPUTS = ['join', 'left.csv', 'right.csv'];

const onHadoop = (files, env = {}) => workspace(files, { HADOOP_HOME: runner.home, ...env });
const words = (text) => text.split(' ');

/** Runs one join on both engines, and holds their rows and their account of the records equal. */
async function compareEngines(files, options) {
  const { run, parts, json } = onHadoop(files);
  const join = (engine) =>
    run(...INPUTS, ...options, '--engine', engine, '--parts', engine, '--summary', `${engine}.json`);
  const [, { stderr }] = await Promise.all([join('local'), join('hadoop')]);
  const rowsOf = (engine) => Object.values(parts(engine)).join('');
  expect(sortedLines(rowsOf('hadoop'))).toEqual(sortedLines(rowsOf('local')));
  const account = ({ rows, sides, counters, findings }) => ({
    rows,
    sides,
    shuffled: counters.REDUCE_INPUT_RECORDS ?? 0,
    manyToManyKeys: findings.find(({ kind }) => kind === 'many-to-many')?.message.match(/(\d+) keys? repeat/)[1],
  });
  expect(account(json('hadoop.json'))).toEqual(account(json('local.json')));
  return { stderr, rowsOf, names: Object.keys(parts('hadoop')) };
}

describe('each strategy gives the bundled engine’s rows and counts', () => {
  test.each(['left', 'right', 'semi'])('map-side, %s join, in the streamed side’s order', async (type) => {
    const options = words(`--on k --strategy map-side --mappers 3 --type ${type}`);
    const { rowsOf, names, stderr } = await compareEngines(SKEWED_FILES, options);
    expect(rowsOf('hadoop')).toBe(rowsOf('local'));
    expect(names).toEqual(['_SUCCESS', 'part-m-00000', 'part-m-00001', 'part-m-00002']);
    expect(stderr).toContain(`every mapper held ${type === 'right' ? 'left' : 'right'}.csv`);
  });

  test('map-side, with nothing to stream', async () => {
    const { names } = await compareEngines(
      { ...SMALL, 'left.csv': 'user,name\n' },
      words('--on user --strategy map-side'),
    );
    expect(names).toEqual(['_SUCCESS', 'part-m-00000']);
  });

  test.each([
    ['inner', '', false],
    ['full', ' --bloom-bits 100', true],
  ])('bloom, %s join%s', async (type, bits, mappersWrite) => {
    const options = words(`--on k --strategy bloom --reducers 2 --type ${type}${bits}`);
    const { names, stderr } = await compareEngines(SKEWED_FILES, options);
    expect(names.includes('part-m-00000')).toBe(mappersWrite);
    expect(stderr).toMatch(/the keys of right\.csv, in \d+ bits, kept \d+ records of left\.csv out of the shuffle/);
  });

  test.each(['full', 'semi', 'anti'])('salted, %s join', async (type) => {
    const options = words(`--on k --strategy salted --reducers 4 --salt 3 --mappers 4 --type ${type}`);
    const { stderr } = await compareEngines(SKEWED_FILES, options);
    expect(stderr).toContain('4 hot keys were dealt over up to 3 reducers');
  });

  test.each(['map-side', 'bloom', 'salted'])('%s, on quoted cells and keys of two parts', (strategy) =>
    compareEngines(HARD_FILES, [...HARD_KEY, ...words(`--strategy ${strategy} --type left --reducers 9 --indicator`)]),
  );
});

const LARGE = { ...SMALL, 'right.csv': `user,event\n${lines(200_000, (n) => `${n},x`)}` };
const HUGE = { ...SMALL, 'right.csv': `user,event\n${lines(45, (n) => `${n},${'x'.repeat(1e6)}`)}` };

test.each([
  ['a held side that outgrows the heap', LARGE, 'map-side', /right\.csv is too large for a map-side join.*bloom/],
  ['a held side larger than the heap', HUGE, 'map-side', /right\.csv is too large for a map-side join/],
  [
    'a repeated key that is streamed',
    { ...SMALL, 'left.csv': `${USERS}3,again\n` },
    'map-side --expect 1:m',
    /"3" occurs 2/,
  ],
  [
    'a repeated key that is ruled out',
    { ...SMALL, 'left.csv': USERS + '99,again\n'.repeat(9) },
    'bloom --expect 1:m',
    /"99" occurs 9/,
  ],
  ['rows that mappers write past --max-rows', SMALL, 'map-side --max-rows 2', /passed the limit of 2 rows/],
])('stops at %s', async (_, files, options, reason) => {
  const { attempt, list } = onHadoop(files, { HADOOP_CLIENT_OPTS: '-Xmx80m' });
  const { status, stderr } = await attempt([
    ...INPUTS,
    ...words(`--on user --engine hadoop -o out.csv --strategy ${options}`),
  ]);
  expect([status, stderr, list()]).toEqual([1, expect.stringMatching(reason), ['left.csv', 'right.csv']]);
});

test('an exported chain has each step’s strategy, and runs as its README says', async () => {
  const { run, at, read, list } = onHadoop({ ...SKEWED_FILES, 'third.csv': 'k,c\nhot,x\nk1,y\n' });
  const join = [...INPUTS, ...words('--on k --type full --strategy salted --reducers 2')];
  const then = words('--then third.csv --on k --type left --strategy map-side');
  await run(...join, ...then, '--parts', 'local');
  await run(...join, ...then, '--export-job', 'job');
  expect(read('job/README.md')).toContain('A chain of salted and map-side joins');

  const [, commands] = /```sh\n([^]*?)```/.exec(read('job/README.md'));
  const PATH = [path.join(runner.home, 'bin'), process.env.PATH].join(path.delimiter);
  const { status, stdout, stderr } = await start('sh', ['-ec', commands], { cwd: at('job'), env: { PATH } }).ended;
  expect(status, stdout + stderr).toBe(0);
  const rowsIn = (folder) =>
    list(folder).flatMap((name) =>
      name.startsWith('part-m-') ? read(`${folder}/${name}`).split('\n').slice(0, -1) : [],
    );
  expect(rowsIn('local').length).toBeGreaterThan(400);
  expect(rowsIn('job/job/result').sort()).toEqual(rowsIn('local').sort());
  expect(stderr).toMatch(/HOT_KEYS=\d/);
  expect(list('job/job')).toEqual(['input-3', 'left', 'result', 'right']);
});

test('the job is compiled once, and again only if the kept jar is damaged or others could write it', async () => {
  const spy = `#!/bin/sh\n[ "$1" = -version ] || echo compiled >> "$SEEN"\nexec '${which.sync('javac')}' "$@"\n`;
  const { attempt, at, read } = onHadoop({ ...SMALL, 'bin/javac': spy, seen: '' });
  chmodSync(at('bin/javac'), 0o755);
  const env = {
    PATH: at('bin') + path.delimiter + process.env.PATH,
    JAVA_HOME: '',
    XDG_CACHE_HOME: at('cache'),
    SEEN: at('seen'),
  };
  async function compilations() {
    expect((await attempt([...INPUTS, '--engine', 'hadoop'], env)).stdout).toContain('1,ana,login');
    return read('seen').split('\n').length - 1;
  }
  expect([await compilations(), await compilations()]).toEqual([1, 1]);
  const jobs = at('cache/cogroup/jobs');
  truncateSync(path.join(jobs, readdirSync(jobs)[0]), 1000);
  expect(await compilations()).toBe(2);
  chmodSync(jobs, 0o777);
  expect(await compilations()).toBe(3);
});
