// What needs no Hadoop. The rest is in test/services.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, project } from './cogroup';

test.each([
  ['--engine hadoop --order left', /cannot keep the left file’s order/],
  ['--engine hadoop --strategy map-side --type full', /map-side join cannot be a full join/],
  ['--engine hadoop --html page.html', /--html works only with the local engine/],
  ['--engine hadoop --rejects bad.csv', /--rejects works only with the local engine/],
  ['--engine hadoop --memory 1G', /--memory works only with the local engine/],
  ['--engine hadoop --on nothing', /has no column “nothing”/],
  ['-o hdfs:///out.parquet', /A result in HDFS is a folder of delimited text/],
  ['--engine local -o hdfs:///out', /neither reads nor writes HDFS/],
  ['--summary hdfs:///summary.json', /Only a result or an imported table can go to hdfs/],
  ['-o mysql://app@db/shop/result', /nothing is written to any other address/],
])('%s is refused before Hadoop is looked for', (options, reason) => {
  const { join, list } = project();
  expect(join(options)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(reason) });
  expect(list()).toEqual(['a.csv', 'b.csv']);
});

test.each([
  ['', /Hadoop was not found\. Install a Hadoop 3 client, and set HADOOP_HOME/],
  ['elsewhere', /There is no bin\/hadoop in .*elsewhere\. Install/],
])('with HADOOP_HOME=%s and no Hadoop, it says what to do', (HADOOP_HOME, reason) => {
  const { at, list } = project();
  const env = { ...process.env, HADOOP_HOME, PATH: at(), TMPDIR: at(), TEMP: at() };
  const args = [CLI, 'join', 'a.csv', 'b.csv', '--engine', 'hadoop'];
  expect(spawnSync(process.execPath, args, { cwd: at(), env, encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(reason),
  });
  expect(list()).toEqual(['a.csv', 'b.csv']);
});

test('a bucket needs Hadoop too, and the message says why', () => {
  const { at } = project();
  const env = { ...process.env, HADOOP_HOME: '', PATH: at() };
  const { stderr } = spawnSync(process.execPath, [CLI, 'join', 's3a://bucket/a.csv', 'b.csv'], {
    cwd: at(),
    env,
    encoding: 'utf8',
  });
  expect(stderr).toMatch(/s3a:\/\/ addresses only through a Hadoop client/);
});

test('a job is exported without Hadoop, and the user’s text stays text in it', () => {
  const name = '`$(id)` <b>[x](y)\ntype=anti';
  const { run, join, read, list } = project({ 'a.csv': `user,"${name}"\n1,x\n` });
  expect(run('join', 'a.csv', 'b.csv', '--on', 'user', '--null', ' \\n\ntype=anti', '--export-job', 'job').status).toBe(
    0,
  );
  expect(list('job')).toEqual(['.gitignore', 'README.md', 'data', 'join.properties', 'pom.xml', 'src']);
  expect(read('job/join.properties').match(/^type=.*/gm)).toEqual(['type=inner']);
  expect(read('job/README.md')).toContain('user, \\`\\$(id)\\` \\<b\\>\\[x\\](y)\\\\ntype=anti, event.');
  expect(join('--on user --export-job job --force').stderr).toMatch(/job already exists/);
});

test('a password in a saved join is refused, and not repeated', () => {
  const saved = { version: 1, left: { path: 'mysql://app:hunter2@db/shop/a' }, right: { path: 'b.csv' }, on: [] };
  const { stderr } = project({ 'a.join.json': JSON.stringify(saved) }).run('run', 'a.join.json');
  expect(stderr).toMatch(/Leave the password out/);
  expect(stderr).not.toContain('hunter2');
});
