import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { project } from '../cli/cogroup';
import { answerTo } from './answers';

const task = (type: string, more = {}) =>
  JSON.stringify({
    version: 1,
    left: { path: 'a.csv' },
    right: { path: 'b.csv' },
    on: [{ left: 'user', right: 'user' }],
    type,
    ...more,
  });

const module = (changes = {}) =>
  answerTo(
    {
      type: 'left',
      files: { left: 'a.csv' },
      keyColumns: { left: [0], right: [0] },
      tables: { left: { columns: [1, 2] }, right: { columns: [1, 2] } },
    },
    changes,
  );

/** The left join of the project's users and logs. */
const ROWS = '1,ana,login\n1,ana,logout\n2,bo,login\n3,cy,\n';

function marks(files, ...names: string[]) {
  const { run, read } = project({ 'task.join.json': task('left'), ...files });
  const ran = run('check', 'task.join.json', ...names, '-o', 'marks.csv');
  const table = parse(read('marks.csv'), { columns: true, bom: true });
  return {
    ...ran,
    table,
    results: Object.fromEntries(
      table.map((row) => [row.answer.split(/[\\/]/)[1], `${row.result} ${row.mistakes}`.trim()]),
    ),
  };
}

const inClass = (files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`class/${name}`, text]));

test('output is read however a program wrote it', () => {
  const { status, table } = marks(
    inClass({
      'header.csv': `user,name,event\n${ROWS}`,
      'own-header.csv': `id,name,action\n${ROWS}`,
      'quoted.csv': '"2","bo","login"\n"3","cy",""\n"1","ana","logout"\n"1","ana","login"',
      'python-on-windows.csv': ROWS.replaceAll('\n', '\r\r\n'),
      'printed.txt': ROWS.replace('cy,', 'cy,null').replaceAll(',', ' '),
      'spaced.txt': ROWS.replace('cy,', 'cy,NULL').replaceAll(',', ', '),
      'powershell.txt': Buffer.from(`\ufeff${ROWS}\n`, 'utf16le'),
      'hive/000000_0': ROWS.replace('cy,', 'cy,\\N').replaceAll(',', '\x01'),
      'java/output/part-r-00000': ROWS.replace(/^(\d),/gm, '$1\t'),
      'java/Join.java': 'class Join {}',
      'empty-values/part-r-00000.gz': gzipSync(ROWS.replaceAll('\n', '\t\n')),
      'spark/part-00000.csv': 'user,name,event\n1,ana,login\n3,cy,\n',
      'spark/part-00001.csv': 'user,name,event\n1,ana,logout\n2,bo,login\n',
      'spark/part-00002.csv': '',
    }),
    'class',
  );
  expect(table.filter(({ result }) => result !== 'correct')).toEqual([]);
  expect([status, table.length]).toEqual([0, 11]);
});

test('each answer gets its line, whatever is wrong with the others', () => {
  const { status, stdout, stderr, results } = marks(
    inClass({
      'binary.out': Buffer.from([0xca, 0xfe, 0, 0]),
      'extra.csv': `x,y,z\n${ROWS}`,
      'header.csv': `${ROWS}user,name,event\n`,
      'inner.csv': ROWS.replace('3,cy,\n', ''),
      'nothing/Join.java': 'class Join {}',
      'one-row.csv': ROWS.replace('1,ana,logout\n', ''),
      'open-quote.csv': `${ROWS}"1`,
      'records.json': JSON.stringify([{ user: 1, name: 'ana', event: 'login' }], undefined, 2),
      'records.txt': '[1,"ana","login"]\n[1,"ana","logout"]\n',
      'right.js': module(),
      'swapped.tsv': '1\tlogin\tana\n1\tlogout\tana\n2\tlogin\tbo\n3\t\tcy\n',
      'throws.js': 'throw new Error("\\x1b[2J\\nright.js: Right")',
      'twice.csv': `${ROWS}2,bo,login\n`,
    }),
    'class/*',
    'class/absent.js',
  );
  expect(results).toEqual({
    'absent.js': 'error',
    'binary.out': 'error',
    'extra.csv': 'wrong',
    'header.csv': 'wrong header',
    'inner.csv': 'wrong unmatchedMissing',
    nothing: 'error',
    'one-row.csv': 'wrong oneRow',
    'open-quote.csv': 'wrong columns',
    'records.json': 'error',
    'records.txt': 'error',
    'right.js': 'correct',
    'swapped.tsv': 'wrong swapped',
    'throws.js': 'error',
    'twice.csv': 'wrong repeated',
  });
  expect([status, stdout.trimEnd().split('\n').length, stdout.includes('\x1b')]).toEqual([1, 14, false]);
  expect(stderr).toContain('13 of 14 answers are not correct');
});

test('one answer is shown with its first wrong group', () => {
  const { run } = project({ 'task.join.json': task('left'), 'my.js': module({ keepsLeft: false }) });
  const { status, stdout } = run('check', 'task.join.json', 'my.js');
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /3 of 4 groups correct.*Unmatched rows of a.csv.*key “3”.*3, cy, NULL {2}<- missing.*no rows/s,
  );
});

test('the word NULL in the data is no NULL, and Chinese may be in GBK', () => {
  const files = { 'a.csv': 'user,name\n1,NULL\n3,陈明\n', 'b.csv': 'user,event\n1,login\n' };
  const answers = { 'gbk.csv': iconv.encode('1,NULL,login\n3,陈明,NULL\n', 'gbk'), 'lost.csv': '1,,login\n3,陈明,\n' };
  expect(marks({ ...files, ...inClass(answers) }, 'class').results).toEqual({
    'gbk.csv': 'correct',
    'lost.csv': 'wrong notPaired',
  });
});

test('no name and no message becomes a formula', () => {
  const { table } = marks({ '=1+1.js': module(), '@a;=b.js': 'throw "=cmd()"' }, '=1+1.js', '@a;=b.js');
  expect(table.map(({ answer, comment }) => [answer, comment])).toEqual([
    ["'=1+1.js", ''],
    ["'@a;'=b.js", "'=cmd()"],
  ]);
});

test('the marks replace no answer, and too large a join is refused', () => {
  const many = `user,name\n${'1,ana\n'.repeat(10_001)}`;
  const { run, read } = project({
    'task.join.json': task('left'),
    'out.csv': ROWS,
    'many.csv': many,
    'large.join.json': task('left', { left: { path: 'many.csv' } }),
  });
  expect(run('check', 'task.join.json', 'out.csv', '-o', 'out.csv', '--force').status).not.toBe(0);
  expect(read('out.csv')).toBe(ROWS);
  expect(run('check', 'large.join.json', 'out.csv').stderr).toContain('10,001 records');
});

test('a folder can be marked again with the inputs and the last marks in it', () => {
  const { run } = project({ 'task.join.json': task('left'), 'ana.csv': ROWS, 'bo.csv': ROWS });
  for (const more of [[], ['--force']])
    expect(run('check', 'task.join.json', '.', '-o', 'marks.csv', ...more)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^ana.csv.*\nbo.csv.*\n$/),
    });
});
