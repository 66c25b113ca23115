import { expect, test } from 'vitest';
import { commandLine } from '../../src/join/command/commandLine';
import { newDiff } from '../../src/join/diff/options';
import { formatSavedJoin, parseSavedJoin } from '../../src/join/saved/savedJoin';
import { project } from '../cli/cogroup';

const OLD = 'id,name,pay,seen,gone\nk1,ana,10,1,x\nk2,bo,,1,x\nk3,cy,30,1,x\n';
const NEW = 'Pay,seen,ID,name\n,2,k2,bo\n35,2,k3,cy\n40,2,k4,di\n';
const CHANGES =
  '_change,id,name,pay,seen\nremoved,k1,ana,10,1\nbefore,k3,cy,30,1\nafter,k3,cy,35,2\nadded,k4,di,40,2\n';

function versions(files = {}) {
  const folder = project({ 'old.csv': OLD, 'new.csv': NEW, ...files });
  return { ...folder, diff: (words: string) => folder.run('diff', ...words.split(' ')) };
}

test('it guesses the key, pairs columns in any order and case, and counts each column’s changes', () => {
  const { diff, read } = versions();
  const { stdout, stderr } = diff('old.csv new.csv --ignore seen --summary s.json');
  expect(stdout).toBe(CHANGES);
  expect(stderr).toMatch(
    /id=ID: 1 added, 1 removed, 1 changed, 1 unchanged\n.*pay 1\n.*guessed.*\n.*Only old.csv .* gone/,
  );
  expect(JSON.parse(read('s.json')).changes).toEqual({
    ...{ added: 1, removed: 1, changed: 1, unchanged: 1 },
    ...{ columns: { name: 0, pay: 1 }, ignored: ['seen'], onlyInOld: ['gone'], onlyInNew: [] },
  });
});

test.each(['parquet', 'xlsx'])('a typed copy in %s differs only where its values do', (format) => {
  const { run, diff } = versions({
    'values.csv': 'id,price,day,ok,code,due\n1,10.5,2024-02-01,TRUE,007,2024-03-20\n2,3,2024-01-31,FALSE,008,\n',
    'spelt.csv': 'id,price,day,ok,code,due\n01,10.500,01/02/2024,True,007,3/20/2024\n2,3.0,31/01/2024,False,8,\n',
  });
  run(...`join values.csv values.csv --on id --type semi --infer-types -o typed.${format}`.split(' '));
  const { stdout } = diff(`spelt.csv typed.${format} --on id --on day --format jsonl`);
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows.map(({ _change, code }) => `${_change} ${code}`)).toEqual(['before 8', 'after 008']);
});

test('without a header, columns pair by position', () => {
  const { diff } = versions({ 'bare.csv': '1,ana,10\n2,bo,20\n', 'named.csv': 'id,who,pay\n1,ana,10\n2,bo,21\n' });
  expect(diff('bare.csv named.csv --on 1').stdout).toBe('_change,id,who,pay\nbefore,2,bo,20\nafter,2,bo,21\n');
});

test.each([
  ['twice.csv new.csv --on id', 1, /twice.csv has the key “k1” 2 times, first on lines 2 and 4/],
  ['old.csv new.csv --on id --ignore sen', 2, /Neither version has a column “sen”/],
  ['old.csv new.csv --on pay>=pay', 2, /cannot have a sign/],
  ['old.csv new.csv --engine hadoop', 2, /Hadoop does not run a diff/],
  ['old.csv new.csv --then old.csv', 2, /part of a chain/],
])('%s is refused', (words, status, says) => {
  const outcome = versions({ 'twice.csv': 'id,name\nk1,a\nk2,b\nk1,c\n' }).diff(words);
  expect(outcome).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(says) });
});

test('a saved diff and its copied command write the same rows', () => {
  const join = {
    ...newDiff({ path: 'old.csv' }, { path: 'new.csv' }),
    on: [{ left: 'id', right: 'ID' }],
    diff: { ignore: ['seen'] },
  };
  const { run } = versions({ 'saved.join.json': formatSavedJoin(join) });
  const schema = (text: string) => ({ name: '', hasHeader: true, columns: text.split('\n')[0]!.split(',') });
  const [, ...words] = commandLine(join, { left: schema(OLD), right: schema(NEW) }, 'posix').split(' ');
  expect([run('run', 'saved.join.json').stdout, run(...words).stdout]).toEqual([CHANGES, CHANGES]);
});

test('a saved diff needs no type, and may not have what only a join has', () => {
  const saved = { version: 1, left: { path: 'a' }, right: { path: 'b' }, on: [], diff: {} };
  const parsed = (more) => parseSavedJoin(JSON.stringify({ ...saved, ...more }), 'a.join.json');
  expect(parsed({}).type).toBe('full');
  expect(() => parsed({ type: 'left' })).toThrow('Take “type” out');
  expect(() => parsed({ then: [{ right: { path: 'c' }, on: [] }] })).toThrow('chain');
});
