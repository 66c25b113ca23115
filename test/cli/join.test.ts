import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { describe, expect, test } from 'vitest';
import { lines } from '../engine/joining';
import { HADOOP_FIGURES, REDUCER_COUNTS } from '../join/hadoopFigures';
import { CLI, INNER, project } from './cogroup';

test('with no options, the key is found and named, and only the result is on standard output', () => {
  const { status, stdout, stderr } = project().join();
  expect([status, stdout]).toEqual([0, INNER]);
  expect(stderr).toContain('a.csv: 3 records (separator comma, header “user” “name”, utf-8)');
  expect(stderr).toContain('inner join on user: 3 rows');
  expect(stderr).toMatch(/b\.csv: 1 of 4 rows .*“4”.* drops/);
  expect(stderr).not.toContain('warning');
});

test.each([
  ['--type leftOuter', `${INNER}3,cy,\n`],
  ['--type anti --indicator', 'user,name,_match\n3,cy,left only\n'],
  ['--type right --keep-keys --select left.user,right.user', 'user,user_right\n1,1\n1,1\n2,2\n,4\n'],
  ['--type full --reducers 2 --select left.1', 'user\n1\n1\n3\n2\n4\n'],
  ['--type full --reducers 2 --select left.1 --order left', 'user\n1\n1\n2\n3\n4\n'],
  ['--null 1 --null 3 --output-delimiter tab', 'user\tname\tevent\n2\tbo\tlogin\n'],
  ['--expect 1:m', INNER],
  ['--select event --select name', 'event,name\nlogin,ana\nlogout,ana\nlogin,bo\n'],
])('%s', (options, result) => {
  expect(project().join(`--on USER ${options}`)).toMatchObject({ status: 0, stdout: result });
});

test('reading options override what is detected', () => {
  const { join } = project({ 'a.csv': Buffer.from('junk\n1:"\xe9\n', 'latin1') });
  const options =
    '--left-skip 1 --left-delimiter : --left-quote none --left-encoding latin1 --no-left-header --right-header';
  expect(join(`--on 1 --type semi ${options}`).stdout).toBe('col1,col2\n1,"""é"\n');
});

test('an option that would have no effect is named', () => {
  const { run, join } = project({ 'c.json': '[{"user":1}]' });
  const options = '--on user --left-sheet 2 --left-skip 0 --right-skip 1 --right-header -q';
  const { status, stderr } = run('join', 'a.csv', 'c.json', ...options.split(' '));
  expect([status, stderr.match(/\S+ has no effect on [\w.]+/g)]).toEqual([
    0,
    ['--left-sheet has no effect on a.csv', '--right-skip has no effect on c.json'],
  ]);
  expect(join('--strategy salted -q').stderr).toMatch(/With one reducer/);
  expect(join('--output-delimiter ; -o out.json')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/is json/),
  });
});

test.each([
  ['--match number', 'user,n\n001,x\n'],
  ['--match case', 'user,n\nAB,x\n'],
  ['--match date', 'user,n\n31/01/2024,x\n'],
  ['--null null', 'user,n\nnull,x\n'],
  ['--left-header', 'who,what\nab,x\n'],
])('a warning names %s, which ends it', (option, left) => {
  const { join } = project({ 'a.csv': left, 'b.csv': 'user,n\n1,1\nAb,2\n2024-01-31,3\nnull,4\n' });
  const key = option === '--left-header' ? '--on 1=user --match case' : '--on user';
  expect(join(key).stderr).toContain(`use ${option}.`);
  expect(join(`${key} ${option}`).stderr).not.toContain('use --');
});

test.each([
  ['--on ident', 2, /“ident”.*user, name/],
  ['--on user --select left.nope', 2, /“nope”/],
  ['--frobnicate', 2, /unknown option/],
  ['--type outer', 2, /inner, left/],
  ['--match fuzzy', 2, /exact, case/],
  ['--reducers 0', 2, /from 1 to 1000/],
  ['--summary -', 2, /Only the result goes to standard output/],
  ['--then a.csv c.csv', 2, /c\.csv needs a --then of its own/],
  ['--salt 2', 2, /--salt works only with --strategy salted/],
  ['--strategy salted --bloom-bits 8', 2, /--bloom-bits works only with --strategy bloom/],
  ['--left-encoding klingon', 2, /not a known encoding/],
  ['--on user --expect 1:1', 1, /b\.csv.*“1” 2 times/],
  ['--on user --max-rows 2', 1, /limit of 2.*“1”.*--max-rows/],
])('%s exits %i and writes nothing', (options, status, says) => {
  const { join, list } = project();
  expect(join(`${options} -o out.csv`)).toEqual({ status, stdout: '', stderr: expect.stringMatching(says) });
  expect(list()).toEqual(['a.csv', 'b.csv']);
});

test('with no clear key, the candidates are listed', () => {
  const { join } = project({ 'a.csv': 'from,to\n1,2\n2,1\n1,4\n4,1\n', 'b.csv': 'id,n\n1,a\n2,b\n4,c\n' });
  expect(join()).toMatchObject({ status: 1, stderr: expect.stringMatching(/--on '?from=id.*\n.*--on '?to=id/) });
});

test('a missing input is named', () => {
  expect(project().run('join', 'a.csv', 'no.csv')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no\.csv.*no such file/),
  });
});

test('control characters in the data do not reach the terminal', () => {
  expect(project({ 'a.csv': 'user\n\x1b[2J\n' }).join('--on user').stderr).toContain('\\x1b[2J');
});

test('long rows stop the join, or go to the rejects', () => {
  const { join, read } = project({ 'a.csv': 'user,name\n1,ana\n9,x,"y"\n2,bo\n' });
  expect(join('--on user')).toMatchObject({ status: 1, stderr: expect.stringMatching(/a\.csv:3:.*--rejects/) });
  expect(join('--on user --rejects bad.csv')).toMatchObject({
    status: 0,
    stdout: INNER,
    stderr: expect.stringContaining('set aside'),
  });
  expect(parse(read('bad.csv'), { columns: true })).toEqual([{ file: 'a.csv', line: '3', row: '9,x,"y"' }]);
});

test('the summary counts every type, what this one dropped, and the findings', () => {
  const { join, read } = project();
  join('--type left --summary s.json');
  expect(JSON.parse(read('s.json'))).toMatchObject({
    rows: { inner: 3, left: 4, right: 4, full: 5, semi: 2, anti: 1 },
    sides: { left: { matched: 2, dropped: 0 }, right: { matched: 3, dropped: 1 } },
    counters: { MAP_INPUT_RECORDS: 7, REDUCE_INPUT_GROUPS: 4, REDUCE_OUTPUT_RECORDS: 4 },
    findings: [{ kind: 'relationship' }, { kind: 'unmatched', side: 'left', count: 1 }, { kind: 'unmatched' }],
  });
});

test.each(['out.tsv', 'out.json', 'out.jsonl', 'out.xlsx', 'out.parquet'])('%s is written, and read back', (file) => {
  const { join, run } = project();
  expect(join(`-o ${file}`)).toMatchObject({ status: 0, stdout: '' });
  expect(run('join', file, 'a.csv', '--on', 'user', '--type', 'semi').stdout).toBe(INNER);
});

test('a saved file gets a byte-order mark if an input had one, and standard output never does', () => {
  const { join, read } = project({ 'a.csv': '\ufeffuser,name\n1,ana\n2,bo\n' });
  join('-o out.csv');
  expect([read('out.csv'), join().stdout]).toEqual([`\ufeff${INNER}`, INNER]);
});

test('Hive’s separator is written with no quoting, and a cell that needs it is refused', () => {
  const options = '--on user --type semi --output-delimiter \\x01';
  expect(project({ 'a.csv': 'user,a\n1,9" nail\n' }).join(options).stdout).toBe('user\x01a\n1\x019" nail\n');
  expect(project({ 'a.csv': 'user,a\n1,"x\ny"\n' }).join(options).status).toBe(1);
});

test.each(REDUCER_COUNTS)('%i part files hold the keys that Hadoop’s would, in its order', (count) => {
  const keys = stringify([['key'], ...HADOOP_FIGURES.map(({ key }) => [key]).reverse()]);
  const { join, read, list } = project({ 'a.csv': keys, 'b.csv': keys });
  join(`--on key --reducers ${count} --parts out`);
  const parts = Array.from({ length: count }, (_, part) => `part-r-0000${part}`);
  expect(list('out')).toEqual(['_SUCCESS', ...parts]);
  parts.forEach((name, part) => {
    const expected = HADOOP_FIGURES.filter((figures) => Number(figures[`of_${count}`]) === part);
    expect(parse(read(`out/${name}`)).flat()).toEqual(expected.map(({ key }) => key));
  });
});

test('a reader that has had enough ends the command quietly', async () => {
  const side = lines('user,n', 1000, (n) => `1,${n}`);
  const { at } = project({ 'a.csv': side, 'b.csv': side });
  const child = spawn(process.execPath, [CLI, 'join', 'a.csv', 'b.csv', '--on', 'user'], { cwd: at() });
  child.stdout.once('data', () => child.stdout.destroy());
  const [said, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect([status, said]).toEqual([0, '']);
});

describe('cogroup run', () => {
  const saved = {
    version: 1,
    left: { path: '../a.csv' },
    right: { path: '../b.csv' },
    on: [{ left: 'user', right: '1' }],
  };

  test('takes paths from the saved join’s folder', () => {
    const { run } = project({
      'joins/j.join.json': `\ufeff${JSON.stringify({ ...saved, type: 'semi', nulls: ['1'] })}`,
    });
    expect(run('run', 'joins/j.join.json')).toMatchObject({ status: 0, stdout: 'user,name\n2,bo\n' });
  });

  test('never replaces the saved join', () => {
    const { run, read } = project({ 'joins/j.join.json': JSON.stringify(saved) });
    expect(run('run', 'joins/j.join.json', '-o', 'joins/j.join.json', '--force').status).toBe(1);
    expect(JSON.parse(read('joins/j.join.json'))).toEqual(saved);
  });
});
