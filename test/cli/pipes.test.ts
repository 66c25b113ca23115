import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, INNER, project, USERS } from './cogroup';

function piped(input: string | Buffer, line: string) {
  const { at, list } = project({ 'tmp/.keep': '' });
  const options = { cwd: at(), input };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [CLI, 'join', ...line.split(' '), '--temp-dir', 'tmp'],
    options,
  );
  expect(list('tmp')).toEqual(['.keep']);
  return { status, stdout, stderr: String(stderr) };
}

test('any format passes from one join to the next, in silence', () => {
  const first = piped(USERS, '- - --on user --type semi --format parquet -q');
  const second = piped(first.stdout, '- b.csv --on user -q');
  expect([String(second.stdout), first.stderr + second.stderr]).toEqual([INNER, '']);
});

test('-q still prints warnings and errors', () => {
  expect(piped('user,name\n1,ana\n2\n', '- b.csv --on user -q').stderr).toMatch(/^warning: stdin:3: [^\n]*\n$/);
  expect(piped('', '- b.csv -q')).toMatchObject({ status: 1, stderr: 'cogroup: stdin is empty.\n' });
});

test('--format may not contradict a file’s name', () => {
  expect(project().join('--format json -o out.csv').status).toBe(2);
});

// Windows has neither.
test.runIf(process.platform !== 'win32')('process substitution is a file, and --select reaches into it', () => {
  const line = `"$0" "$1" join <(echo '{"u":{"id":2,"n":"bo"}}') <(cat b.csv) --on u.id=user --select left.u.n,event --format tsv`;
  const { stdout } = spawnSync('bash', ['-c', line, process.execPath, CLI], { cwd: project().at(), encoding: 'utf8' });
  expect(stdout).toBe('u.n\tevent\nbo\tlogin\n');
});

test.runIf(process.platform !== 'win32')('Ctrl-C ends the wait for a pipe that nobody writes to', async () => {
  const { at, list } = project({ 'tmp/.keep': '' });
  spawnSync('mkfifo', [at('pipe')]);
  const watcher = watch(at('tmp'));
  const child = spawn(process.execPath, [CLI, 'join', 'pipe', 'b.csv', '--temp-dir', 'tmp'], { cwd: at() });
  await once(watcher, 'change');
  watcher.close();
  child.kill('SIGINT');
  expect([(await once(child, 'exit'))[0], list('tmp')]).toEqual([130, ['.keep']]);
});

test('an answer is checked from standard input', () => {
  const on = [{ left: 'user', right: 'user' }];
  const saved = JSON.stringify({ version: 1, left: { path: 'a.csv' }, right: { path: 'b.csv' }, on });
  const cwd = project({ 'task.join.json': saved }).at();
  const check = (input: string) =>
    spawnSync(process.execPath, [CLI, 'check', 'task.join.json', '-'], { cwd, input, encoding: 'utf8' });
  expect(check(INNER)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^-: Correct/) });
  expect(check('1,ana,login\n')).toMatchObject({ status: 1, stdout: expect.stringMatching(/^-: Wrong/) });
});
