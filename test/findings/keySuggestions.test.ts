import { describe, expect, test } from 'vitest';
import { OpenStep } from '../../src/app/openSteps';
import { previewOf } from '../../src/app/preview';
import { suggestKeys } from '../../src/findings/suggest/keySuggestions';
import { keyArgument } from '../../src/join/command/arguments';
import { newJoin } from '../../src/join/description';
import { t } from '../../src/messages';
import { describeJoin, lines, on, openTexts } from '../engine/joining';

async function previewTexts(left, right, join) {
  return previewOf(OpenStep.first(Object.values(await openTexts(left, right, join))));
}

async function preview(files: Record<string, string>) {
  const [[leftPath, left], [rightPath, right]] = Object.entries(files) as [[string, string], [string, string]];
  return previewTexts(left, right, newJoin({ path: leftPath }, { path: rightPath }));
}

const keyFor = async (files: Record<string, string>) => (await preview(files)).guess?.on.map(keyArgument).join(' ');

const code = (n: number) => String.fromCharCode(65 + (n % 26), 65 + Math.floor(n / 26));

test('by values alone, in files with no header', async () => {
  const orders = '1001,20170710,p1,1\n1002,20170710,p1,3\n1003,20170710,p2,1\n';
  expect(await keyFor({ 'a.txt': orders, 'b.txt': 'p1,pen,001\np2,ink,001\n' })).toBe('col3=col1');
});

test.each([
  ['orders.csv', 'customers.csv', 30, 10],
  ['a.csv', 'b.csv', 30, 10],
  ['a.csv', 'b.csv', 40, 40],
  ['a.csv', 'b.csv', 4, 3],
])(
  'customer_id, not two ids that both count from 1: %s, %s, %i and %i rows',
  async (left, right, orderCount, customerCount) => {
    const orders = lines(
      'id,customer_id,total',
      orderCount,
      (n) => `${n + 1},${((n * n) % customerCount) + 1},${n}.50`,
    );
    const customers = lines('id,name', customerCount, (n) => `${n + 1},${code(n)}x`);
    expect(await keyFor({ [left]: orders, [right]: customers })).toBe('customer_id=id');
    expect(await keyFor({ [right]: customers, [left]: orders })).toBe('id=customer_id');
  },
);

test('the id, not a small quantity that happens to be among the ids', async () => {
  const sales = lines('item,quantity', 60, (n) => `${((7 * n) % 30) + 1},${(n % 3) + 1}`);
  expect(await keyFor({ 'a.csv': sales, 'b.csv': lines('number,label', 40, (n) => `${n + 1},${code(n)}`) })).toBe(
    'item=number',
  );
});

test('the column whose rows find partners, not one whose codes collide by chance', async () => {
  const airlines = lines('iata,country', 600, (n) => `${code(n % 400)},land ${code(n % 24)}`);
  const countries = lines('name,iso', 30, (n) => `land ${code(n + 2)},${code(n)}`);
  expect(await keyFor({ 'a.csv': airlines, 'b.csv': countries })).toBe('country=name');
});

test('two parts, where neither is unique alone', async () => {
  const table = (name: string, scale: number) =>
    lines(`store,day,${name}`, 30, (n) => `s${n % 5},2024-01-1${Math.floor(n / 5)},${scale + n}`);
  expect(await keyFor({ 'a.csv': table('sold', 100), 'b.csv': table('target', 900) })).toBe('store day');
});

test('either of two keys that pair the same rows', async () => {
  const table = (name: string) => lines(`short,long,${name}`, 20, (n) => `${code(n)},${code(n)}X,${name}${n}`);
  expect(await keyFor({ 'a.csv': table('en'), 'b.csv': table('zh') })).toBe('short');
});

describe('past the tops of two tables', () => {
  const known = 40_000;
  const products = lines('key,stock', known, (n) => `${(n * 7919) % known},${n % 1000}`);
  // One order in twenty has an unknown product, and the orders are sorted by it.
  const orders = lines('key,quantity', 3 * known, (n) => `${Math.floor(n / 2.85)},${1 + (n % 9)}`);

  test('the overlap is estimated closely, and called an estimate', async () => {
    const { guess } = await preview({ 'orders.csv': orders, 'products.csv': products });
    expect(guess).toMatchObject({
      on: on('key'),
      basis: 'sample',
      matchRate: { left: expect.closeTo(0.95, 1.5), right: expect.closeTo(1) },
    });
    expect(t('keyProspects', { ...guess!, files: { left: 'a', right: 'b' } })).toMatch(
      /^about 9\d% .* about 1[12]0,000 rows$/,
    );
  });

  test('a hot key counts for all its rows', async () => {
    const skewed = lines('key', known, (n) => (n % 2 ? 'none' : n));
    const { candidates } = await preview({ 'a.csv': skewed, 'b.csv': products });
    expect(candidates[0]!.matchRate.left).toBeCloseTo(0.5);
  });

  test('a few values are found among many', async () => {
    const { guess } = await preview({ 'a.csv': lines('key', 20, (n) => known - 1 - 37 * n), 'b.csv': products });
    expect(guess).toMatchObject({ on: on('key'), rows: 20, matchRate: { left: 1 } });
  });

  test('a fault further down ends the reading, not the preview', async () => {
    const { guess } = await preview({ 'a.csv': `${orders}1,2,3,4\n`, 'b.csv': products });
    expect(guess).toMatchObject({ on: on('key'), basis: 'start' });
  });

  test('so does the limit', async () => {
    const long = lines('key,note', 30_000, (n) => `k${n},${'x'.repeat(100)}`);
    const [best] = await suggestKeys(await openTexts(long, long, describeJoin()), { cells: 1000 });
    expect(t('keyProspects', { ...best!, files: { left: 'a', right: 'b' } })).toMatch(
      /^among the first rows.*the rest was not read$/,
    );
  });
});

test('keys are compared as the join compares them', async () => {
  const files = { 'a.csv': 'k,a\n北京\u200b,1\ne\u0301,2\n\u3000x,3\n', 'b.csv': 'k,b\n北京,p\né,q\nx,r\n' };
  expect((await preview(files)).guess).toMatchObject({ rows: 3, basis: 'all' });
});

test('padded ids under the number rule, not a quantity', async () => {
  const sales = lines('id,qty', 200, (n) => `${String(n + 1).padStart(5, '0')},${1 + (n % 5)}`);
  const { guess } = await preview({ 'a.csv': sales, 'b.csv': lines('id,name', 300, (n) => `${n + 1},${code(n)}`) });
  expect(guess).toMatchObject({ on: on('id'), match: ['number'] });
});

test.each([
  [
    'many-to-many',
    lines('year,a', 40, (n) => `${1990 + (n % 10)},x${n}`),
    lines('year,b', 40, (n) => `${1990 + (n % 10)},y${n}`),
  ],
  ['chance', lines('ticket,a', 9, (n) => `${n + 1},x${n}`), lines('shelf,b', 9, (n) => `${n + 1},y${n}`)],
  ['chance', lines('ticket,a', 9, (n) => `${9 - n},x${n}`), lines('shelf,b', 9, (n) => `${n + 1},y${n}`)],
  ['chance', lines(',a', 9, (n) => `${n},x${n}`), lines(',b', 9, (n) => `${n},y${n}`)],
  ['chance', lines('stars,a', 90, (n) => `${1 + (n % 5)},x${n}`), lines('id,b', 300, (n) => `${n + 1},y${n}`)],
  ['chance', lines('qty,a', 90, (n) => `${1 + (n % 5)},x${n}`), lines('id,b', 6, (n) => `${n + 1},y${n}`)],
])('none, where the best may be %s (%#)', async (doubt, left, right) => {
  const { candidates, guess } = await preview({ 'a.csv': left, 'b.csv': right });
  expect([candidates[0]!.doubt, guess]).toEqual([doubt, undefined]);
});

test('none, where two keys are as good and pair different rows', async () => {
  const routes = lines('from,to', 60, (n) => `${code(n % 20)},${code((n + 7) % 20)}`);
  expect(await keyFor({ 'a.csv': routes, 'b.csv': lines('airport,n', 20, (n) => `${code(n)},${n}`) })).toBeUndefined();
});

test('none, where the files share nothing', async () => {
  expect(await keyFor({ 'a.csv': 'a,b\n1,x\n', 'b.csv': 'c,d\n2,y\n' })).toBeUndefined();
});

test.each([
  ['a column that refers to another', 'id,name,boss\n1,Ana,\n2,Bo,1\n3,Cy,1\n4,Di,2\n5,Ed,2\n6,Flo,3\n', 'boss=id'],
  ['a column with itself, if none does', 'id,team\n1,red\n2,red\n3,blue\n4,blue\n', 'team'],
])('in a self-join, %s', async (_, text, key) => {
  const input = { path: 'staff.csv' };
  const [best] = (await previewTexts(text, text, newJoin(input, input))).candidates;
  expect(best?.on.map(keyArgument)).toEqual([key]);
});
