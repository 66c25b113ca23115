import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { saveShown } from '../../src/app/saveShown';
import { pagedRun } from '../../src/engine/results/paging/pagedRun';
import { JOIN_TYPES, ROW_KINDS } from '../../src/join/joinTypes';
import type { GroupQuery, PagedRun, RowView } from '../../src/join/run/run';
import { takeSnapshot } from '../../src/join/run/snapshot';
import { snapshotRun } from '../../src/join/run/snapshotRun';
import { compareSortKeys, sortKeyOf } from '../../src/join/run/sortKeys';
import { problemFrom } from '../tables/reading';
import { scratch } from '../tables/scratch';
import { openPanel } from '../webview/support';
import { CRAMPED, describeJoin, lines, on, runTexts } from './joining';

const ALL = { offset: 0, limit: 10_000 };
const WORDS = ['Ryanair', 'ryanair uk', 'Éire', 'e\u0301ire', 'zulu', '北京', '', '10', '9', '-2.5', '1e2'];
const tables = (count: number) =>
  [
    lines('id,a,n', count, (n) => `${n % 7 === 0 ? '' : (n * 13) % 40},${WORDS[n % 11]},${(n * 7) % 12}`),
    lines('id,b', count / 3, (n) => `${20 + ((n * 3) % 35)},${WORDS[(n * 5) % 11]}`),
  ] as const;

const holds = (cell: string | null, text: string) =>
  (cell ?? '').normalize().toLowerCase().includes(text.toLowerCase());

/** By Intl and by doubles, neither of which the engine uses. */
const collator = new Intl.Collator('en', { sensitivity: 'base' });
function compareCells(a: string | null, b: string | null, sign: number): number {
  if (!a || !b) return Number(!a) - Number(!b);
  const [x, y] = [Number(a), Number(b)];
  return sign * (isNaN(x) && isNaN(y) ? collator.compare(a, b) : isNaN(x) ? 1 : isNaN(y) ? -1 : x - y);
}

const views = fc.record({
  type: fc.constantFrom(...JOIN_TYPES),
  order: fc.constantFrom('key', 'left'),
  indicator: fc.boolean(),
  kind: fc.constantFrom(undefined, undefined, ...ROW_KINDS),
  key: fc.constantFrom(undefined, undefined, undefined, '26', '', 'absent'),
  text: fc.constantFrom('', 'RYAN', 'éi', '京', '2', 'only'),
  sort: fc.option(fc.record({ column: fc.constantFrom('id', 'a', 'n'), descending: fc.boolean() }), { nil: undefined }),
});

test('numbers sort by value, however long or however spelt', () => {
  const cells = ['-1e3', '-10', '-9.5', '-9', '-.01', '0', '1e-7', '.5', '007', '9007199254740992', '9007199254740993'];
  const sorted = [...cells, '1 kg', 'Émile', 'eve', ''];
  expect(sorted.toReversed().sort((a, b) => compareSortKeys(sortKeyOf(a), sortKeyOf(b)))).toEqual(sorted);
  expect(sortKeyOf('1.50')).toBe(sortKeyOf('+15e-1'));
});

describe('a view of the result', () => {
  test.each([1, 2])('is shown and saved as a plain filter and stable sort give it, on %i threads', async (threads) => {
    const shuffled = await runTexts(...tables(150), { reducers: 3 }, { ...CRAMPED, threads });
    const run = pagedRun(shuffled);
    const target = { path: scratch()('shown.csv'), replace: true, inputs: [] };
    const property = fc.asyncProperty(views, async ({ text, sort, ...plain }) => {
      const expected = (await run.rows(plain, ALL)).items.filter(({ cells }) =>
        cells.some((cell) => holds(cell, text)),
      );
      const column = ['id', 'a', 'n'].indexOf(sort?.column ?? '');
      if (sort) expected.sort((a, b) => compareCells(a.cells[column]!, b.cells[column]!, sort.descending ? -1 : 1));
      const query = { ...plain, text, sort };
      expect((await run.rows(query, ALL)).items).toEqual(expected);
      await saveShown({ shuffled, run }, query, target, {});
      const saved = readFileSync(target.path, 'utf8').split('\n').slice(1, -1);
      expect(saved).toEqual(expected.map(({ cells }) => cells.join()));
    });
    await fc.assert(property, { seed: threads, numRuns: 30 });
  });

  test('is saved with types, and under the names that its columns were given', async () => {
    const shuffled = await runTexts('id,n\n1,10\n2,9\n3,x\n', 'id,b\n1,yes\n2,yes\n3,no\n');
    const select = [{ side: 'left', column: 'n', as: 'size' } as const, { side: 'right', column: 'b' } as const];
    const query = { ...describeJoin({ select, inferTypes: true }), text: 'yes', sort: { column: 'size' } };
    const target = { path: scratch()('shown.json'), replace: false, inputs: [] };
    const finished = { shuffled, run: pagedRun(shuffled) };
    expect((await problemFrom(saveShown(finished, query, target, {}, 1))).id).toBe('resultTooLarge');
    await saveShown(finished, query, target, {});
    expect(JSON.parse(readFileSync(target.path, 'utf8'))).toEqual([
      { size: 9, b: 'yes' },
      { size: 10, b: 'yes' },
    ]);
  });

  test('stops sorting when the plain result is asked for', async () => {
    const run = pagedRun(await runTexts(...tables(150), {}, CRAMPED));
    const sorting = problemFrom(run.rows({ ...describeJoin(), sort: { column: 'n' } }, ALL));
    await run.rows(describeJoin(), ALL);
    expect((await sorting).id).toBe('cancelled');
  });

  test('is refused past the limit, unless it is narrowed first', async () => {
    const side = `${lines('id,n', 5000, (n) => `hot,${n}`)}cold,1\n`;
    const run = pagedRun(await runTexts(side, side));
    const sorted = (view: RowView) => run.rows({ ...describeJoin(), sort: { column: 'n' }, ...view }, ALL);
    expect((await problemFrom(sorted({}))).text).toMatch(/20,000,000 .* 25,000,001/);
    expect((await sorted({ key: 'cold' })).total).toBe(1);
  });
});

describe('searching groups', () => {
  const AIRLINES = `id,name\n10,Ryanair UK\n9,RYANAIR\nryan,x\nbryan,y\n200,other\n${lines('', 99, (n) => `k${n},z`)}`;
  const ROUTES = `id,note\n200,${'long '.repeat(900)}sold by Ryanair\n10,a\n`;
  const open = async () => pagedRun(await runTexts(ROUTES, AIRLINES, { reducers: 3 }, CRAMPED));
  const list = async (run: PagedRun, query: Partial<GroupQuery>) =>
    (await run.groups({ search: '', order: 'key', ...query }, ALL)).items;

  test('keys come first, then whole cells, then parts of cells, each with what matched', async () => {
    const run = await open();
    expect((await list(run, { search: 'ryan' })).map(({ key }) => key)).toEqual(['ryan', 'bryan', '9', '10', '200']);
    expect((await list(run, { search: 'ryan', keysOnly: true })).map(({ key }) => key)).toEqual(['ryan', 'bryan']);
    expect((await list(run, { search: ' Ryanair', order: 'size' })).map(({ found }) => found)).toEqual(
      expect.arrayContaining([
        { side: 'right', column: 1, text: 'RYANAIR' },
        { side: 'left', column: 1, text: '… long sold by Ryanair' },
      ]),
    );
    expect(await run.positionOf({ search: 'ryanair', order: 'size' }, '9')).toBe(0);
    expect(await run.positionOf({ search: 'ryan', order: 'key' }, '200')).toBe(4);
  });

  test('a newer search cancels an older one', async () => {
    const run = await open();
    const older = problemFrom(list(run, { search: 'oth' }));
    expect(await list(run, { search: 'sold' })).toMatchObject([{ key: '200' }]);
    expect((await older).id).toBe('cancelled');
  });
});

test('a snapshot searches and sorts as the engine does', async () => {
  const [left, right] = tables(30);
  const { engine: run, session } = await openPanel({ left, right }, { on: on('id'), reducers: 3 });
  onTestFinished(() => run.close());
  const snapshot = snapshotRun(await takeSnapshot(run, session.join.value));
  const orders = fc.constantFrom('reducer', 'size', 'key');
  const property = fc.asyncProperty(views, orders, async (view, order) => {
    const answers = async (from: PagedRun) => [
      (await from.groups({ search: view.text, order }, ALL)).items.map(({ key, found }) => [key, found]),
      (await from.rows({ ...view, order: 'key', indicator: false }, ALL)).items.map(({ cells }) => cells),
    ];
    expect(await answers(snapshot)).toEqual(await answers(run));
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
