import { expect, test } from 'vitest';
import { runJob } from '../../src/app/runJob';
import { resultOutput } from '../../src/engine/results/output';
import { resultTable } from '../../src/engine/results/rows';
import { CRAMPED, csvOf, describeJoin, joinTexts, lines, on, openTexts, openWorkspace, runTexts } from './joining';

const ORDERS = lines('id,item', 400, (n) => `${n % 150},"item, ${n % 37}"`);
const CUSTOMERS = lines('id,city', 120, (n) => `${n + 50},city ${n % 9}`);
const CITIES = lines('city,land', 7, (n) => `city ${n},land ${n % 2}`);

test.each([
  ['on one thread', CRAMPED],
  ['on two', { ...CRAMPED, threads: 2 }],
])('a finished join is the next one’s input, as if it had been saved and opened, %s', async (_, budget) => {
  const [first, second] = [{ type: 'full' }, { type: 'left', on: on('city'), order: 'left' }];
  const run = await runTexts(ORDERS, CUSTOMERS, first, budget);
  const output = resultOutput(run, describeJoin(first));
  const saved = await csvOf(run, output);

  // Its workers must start again when it is next read.
  await run.workspace.rest();
  const { right } = await openTexts(saved, CITIES, describeJoin(second));
  const left = resultTable(run, output, {});
  const chained = await runJob(await openWorkspace(budget), { left, right }, describeJoin(second));

  const rows = await csvOf(chained, resultOutput(chained, describeJoin(second)));
  expect(rows).toBe(await joinTexts(saved, CITIES, second));
  expect(rows).toContain('50,"item, 13",city 0,land 0\n');
});
