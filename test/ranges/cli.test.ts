import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandLine } from '../../src/join/command/commandLine';
import { formatSavedJoin } from '../../src/join/saved/savedJoin';
import { project } from '../cli/cogroup';
import { describeJoin } from '../engine/joining';

const FILES = {
  'a.csv': 'day,sum\n2024-02-10,7\n2024-01-05,70\n',
  'b.csv': 'since,rate\n2024-01-01,x\n2024-02-01,y\n',
  'c.csv': 'low,high,band\n0,10,small\n0,100,any\n',
};

test('each step of a chain has its own signs, and its own --closest', () => {
  const { stdout } = project(FILES).join(
    '--on day>=since --closest --then c.csv --on sum>low --on a.sum<=high --select rate,band --order left',
  );
  expect(stdout).toBe('rate,band\ny,small\ny,any\nx,any\n');
});

test('a saved join and its copied command give the same rows', () => {
  const { at, run } = project(FILES);
  const on = [{ left: 'day', right: 'since', sign: '<', closest: true } as const];
  const join = describeJoin({ left: { path: 'a.csv' }, right: { path: 'b.csv' }, on });
  writeFileSync(at('a.join.json'), formatSavedJoin(join));
  const schema = (name: string, ...columns: string[]) => ({ name, columns, hasHeader: true });
  const tables = { left: schema('a.csv', 'day', 'sum'), right: schema('b.csv', 'since', 'rate') };
  expect(commandLine(join, tables, 'posix')).toBe("cogroup join a.csv b.csv --on 'day<since' --closest");
  expect(run('run', 'a.join.json').stdout).toBe('day,sum,since,rate\n2024-01-05,70,2024-02-01,y\n');
});

test('a sign may be in a column’s name, also beside one that compares', () => {
  const { join } = project({ 'a.csv': 'age>18,n<5\ny,3\n', 'b.csv': 'age>18,m\ny,2\ny,4\n' });
  expect(join('--on age>18 --on n<5>=m').stdout).toBe('age>18,n<5,m\ny,3,2\n');
});

test.each([
  ['--on day>=sinse', 2, /b\.csv has no column .sinse./],
  ['--on day=since --closest', 2, /exactly one part/],
  ['--on day>=since --max-rows 2', 1, /3 rows, past the limit of 2\./],
  ['--on day>=since --strategy bloom', 2, /bloom strategy/],
  ['--on day>=since --export-job job', 2, /Hadoop runs joins on equal keys only/],
])('%s is refused, and writes nothing', (options, status, text) => {
  const { join, list } = project(FILES);
  expect(join(options)).toEqual({ status, stdout: '', stderr: expect.stringMatching(text) });
  expect(list()).toEqual(Object.keys(FILES));
});
