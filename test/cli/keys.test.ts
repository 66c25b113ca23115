import { expect, test } from 'vitest';
import { lines } from '../lines';
import { project } from './cogroup';

test('a guessed key is called a guess, and brings its rule', () => {
  const { join, read } = project({ 'a.csv': 'user,qty\n002,1\n001,1\n' });
  const { stdout, stderr } = join('--summary s.json');
  expect(stdout).toBe('user,qty,event\n001,1,login\n001,1,logout\n002,1,login\n');
  expect(stderr).toContain('The key was guessed. To be sure of it, give --on user --match number.');
  expect(JSON.parse(read('s.json'))).toMatchObject({
    key: { guessed: true, parts: [{ left: 'user', right: 'user', match: ['number'] }] },
  });
});

test('a key that was named is not', () => expect(project().join('--on user').stderr).not.toContain('guess'));

test('a guess is refused if one rare value repeats on both sides', () => {
  const text = (name: string) => `sku,${name}\n${lines(30_000, (n) => `k${n},${name}`)}k20000,${name}\n`;
  const { status, stdout, stderr } = project({ 'a.csv': text('a'), 'b.csv': text('b') }).join();
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/many-to-many/);
});

test.each([
  ['a,b', '--on a --on b'],
  ['a,b=x,y', '--on a=x --on b=y'],
  ['a=x,b=y', '--on a=x --on b=y'],
  ['a,b=y', '--on a --on b=y'],
  ['1,2', '--on 1 --on 2'],
])('--on %s is answered with %s', (list, options) => {
  const { status, stderr } = project({ 'a.csv': 'a,b\n1,2\n', 'b.csv': 'a,b,x,y\n1,2,1,2\n' }).join(`--on ${list}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`use ${options}.`)]);
});

test('a column may be named a,b', () => {
  const text = 'a,b,"a,b"\n1,2,3\n';
  expect(project({ 'a.csv': text, 'b.csv': text }).join('--on a,b --type semi').stdout).toBe(text);
});

test('the summary quotes the first names of a header, and says when quotes are ordinary', () => {
  const { stderr } = project({ 'a.csv': 'user,b,c,d\n1,"x,y,z\n' }).join('--on user --left-quote none');
  expect(stderr).toContain('(separator comma, no quoting, header “user” “b” “c” …, utf-8)');
});

test('columns that are typed as numbers match by value, and the summary says why', () => {
  const { run } = project({ 'a.json': '[{"k":1.0,"a":"x"},{"k":2.5,"a":"y"}]', 'b.json': '[{"k":1,"b":"p"}]' });
  const join = ['join', 'a.json', 'b.json', '--on', 'k', '--select', 'left.a,right.b'];
  expect(run(...join)).toMatchObject({
    stdout: 'a,b\nx,p\n',
    stderr: expect.stringContaining('“k” is compared as numbers'),
  });
  expect(run(...join, '--match', 'exact').stdout).toBe('a,b\n');
});

test('a comparison of unknown columns names the column, not its sign', () => {
  expect(project().join('--on when<=until')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a.csv has no column “when”.'),
  });
});

test('a comparison may name the right input’s column first', () => {
  const { join } = project({ 'a.csv': 'score\n5\n15\n', 'b.csv': 'low,band\n0,poor\n10,good\n' });
  expect(join('--on low<=score --closest').stdout).toBe('score,low,band\n5,0,poor\n15,10,good\n');
});

test('a key that is offered for a later step can be typed, and names the input that it was measured on', () => {
  const { run } = project({
    'a.csv': 'id,city\n1,x\n2,y\n',
    'b.csv': 'id,city\n1,y\n2,x\n',
    'c.csv': 'city,size\nx,30\ny,40\n',
  });
  const chain = 'join a.csv b.csv --on id --then c.csv --select size --order left'.split(' ');
  const offered = [...run(...chain).stderr.matchAll(/--on (\S+) +\(100% of (\S+)/g)];
  expect(offered.map(([, key, file]) => [file, run(...chain, '--on', key).stdout])).toEqual([
    ['a.csv', 'size\n30\n40\n'],
    ['b.csv', 'size\n40\n30\n'],
  ]);
});
