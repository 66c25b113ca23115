import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { extended } from '../../src/join/chain';
import { newJoin } from '../../src/join/description';
import { engineService } from '../../src/server/service';
import { useLocalRunner, workspace } from './support';

const runner = useLocalRunner();

const FILES = {
  'orders.jsonl': [
    { id: 1, customer: 'a', note: '', day: '2024-01-31', n: 1.5 },
    { id: 2, customer: 'b', note: null, day: '31/01/2024', n: 2 },
    { id: 3, customer: 'z', note: '\\N', day: '02/03/2024', n: null },
    { id: 4, customer: null, note: 'two\nlines, "quoted"', day: null, n: 4 },
  ]
    .map((row) => `${JSON.stringify(row)}\n`)
    .join(''),
  'customers.csv': 'customer,name,city\na,,x\nb, ,y\nb,Bo,\nc,Cy,x\n',
  'cities.csv': 'city,name\nx,Ex\nx,Twice\nw,Double\n',
  'days.csv': 'day,event\n2024-01-31,end\n2024-03-02,march\n',
};
const CHAIN = 'join orders.jsonl customers.csv --on customer --type full --then cities.csv --on city --type left';

const drafts = () => readdirSync(path.join(runner.home, 'tmp')).filter((name) => name.startsWith('.cogroup'));

test('a chain keeps NULL apart from empty text, and types, and counts each step as the bundled engine does', async () => {
  const { run, read, json } = workspace(FILES, { HADOOP_HOME: runner.home });
  const join = `${CHAIN} --strategy bloom --then days.csv --on day --match date --type left --reducers 2`.split(' ');
  for (const engine of ['local', 'hadoop']) {
    await run(...join, '--engine', engine, '-o', `${engine}.jsonl`, '--summary', `${engine}.json`);
  }
  const rows = (engine) => read(`${engine}.jsonl`).trim().split('\n').sort();
  expect(rows('hadoop')).toEqual(rows('local'));
  expect(rows('hadoop').map((row) => JSON.parse(row))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: 1, note: '', name: '', n: 1.5, event: 'end' }),
      expect.objectContaining({ id: 3, note: '\\N', name: null, event: 'march' }),
    ]),
  );
  const steps = (engine) => json(`${engine}.json`).steps.map(({ rows, sides, flow }) => ({ rows, sides, flow }));
  expect(steps('hadoop')).toEqual(steps('local'));
  expect(drafts()).toEqual([]);
});

test('the panel’s engine runs a chain with an editor’s text, and tells of each step', async () => {
  const { at, read } = workspace(FILES);
  vi.stubEnv('XDG_CACHE_HOME', at('cache'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const heard = new Set();
  const engine = engineService({
    progress() {},
    hadoopProgress: ({ step }) => heard.add(step?.index),
    hadoop: async () => ({ hadoopHome: runner.home }),
    javaSources: path.resolve('src/hadoop/java'),
  });
  onTestFinished(engine.close);
  const on = (column) => [{ left: column, right: column }];
  const first = { ...newJoin({ path: at('orders.jsonl') }, { path: at('customers.csv') }), on: on('customer') };
  const chain = extended(first, { right: { path: at('cities.csv') }, on: on('city'), type: 'left' });
  const select = [
    { side: 'left', column: 'id' },
    { side: 'right', column: 'name', as: 'town' },
  ];
  const unsaved = { [at('cities.csv')]: 'city,name\ny,Why\n' };

  const { steps } = await engine.runOnHadoop({ ...chain, select, reducers: 0 }, { file: at('out.csv') }, unsaved);
  expect(read('out.csv').trim().split('\n').sort()).toEqual(['1,', '2,', '2,Why', 'id,town']);
  const { accounts } = await engine.countSteps(chain, unsaved);
  expect(accounts).toMatchObject(steps.map(({ rows, sides }) => ({ rows, sides })));
  expect([[...heard], drafts()]).toEqual([[undefined, 0, 1], []]);
});

test('a step that fails is named, and the results before it are removed', async () => {
  const { attempt, list } = workspace(FILES, { HADOOP_HOME: runner.home });
  const { status, stderr } = await attempt(`${CHAIN} --expect m:1 --engine hadoop -o out.csv`.split(' '));
  expect(stderr).toMatch(/Step 2, which adds cities\.csv: The job was stopped\. The right keys must be unique/);
  expect([status, list(), drafts()]).toEqual([1, Object.keys(FILES).sort(), []]);
});
