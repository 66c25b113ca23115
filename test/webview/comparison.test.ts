import { expect, test } from 'vitest';
import { bestStrategy } from '../../src/join/strategies/strategyAdvice';
import { isRefusal } from '../../src/join/strategies/strategyReport';
import { lines } from '../lines';
import { openPanel } from './support';

const table = (rows, key) => `id,value\n${lines(rows, (n) => `${key(n)},${n}`)}`;

async function compare(left, right, settings = {}) {
  const opened = await openPanel({ left, right }, { on: [{ left: 'id', right: 'id' }], reducers: 4, ...settings });
  opened.panel.openTab('strategies');
  await opened.idle();
  const answers = () => opened.panel.comparison.answers.value;
  return { ...opened, answers };
}

test.each([
  ['map-side', table(200, (n) => n % 10), table(10, (n) => n)],
  ['bloom', table(300, (n) => n + 190), table(200, (n) => n)],
  ['salted', table(200, (n) => (n % 10 === 0 ? n : 7)), table(150, (n) => n)],
  ['reduce-side', table(200, (n) => n), table(200, (n) => n)],
])('advises %s where its counts are the best', async (best, left, right) => {
  expect(bestStrategy((await compare(left, right)).answers())).toBe(best);
});

test('counts again when a setting changes, and keeps the groups', async () => {
  const { session, idle, answers, starts } = await compare(
    table(300, (n) => n + 190),
    table(200, (n) => n),
  );
  expect(answers().bloom.shuffled.records).toBeLessThan(230);
  session.edit({ strategy: 'bloom', bloomBits: 8, type: 'full' });
  await idle();
  expect(answers().bloom.filter).toMatchObject({ pattern: '11111111', falsePositives: 290 });
  expect(isRefusal(answers()['map-side'])).toBe(true);
  expect(starts).toHaveLength(1);
});

test('counting can be cancelled, and asked for again', async () => {
  const { panel, session, engine, idle, answers } = await compare(
    table(20, (n) => n),
    table(20, (n) => n),
  );
  const counting = engine.strategyReport({ strategy: 'bloom', type: 'inner', bloomBits: 16 }).catch((error) => error);
  await engine.cancelReports();
  expect(String(await counting)).toMatch(/Cancelled/);

  panel.comparison.cancel();
  session.edit({ bloomBits: 16 });
  await idle();
  expect(Object.keys(answers())).toEqual(['reduce-side']);
  panel.comparison.count();
  await idle();
  expect(answers().bloom.filter.bits).toBe(16);
});
