import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resultOutput } from '../../src/engine/results/output';
import { pagedRun } from '../../src/engine/results/paging/pagedRun';
import { budgetFor, threadsBeside, threadsHolding } from '../../src/engine/runtime/budget';
import { reduceToText } from '../../src/engine/results/rows';
import { saveRejects } from '../../src/app/saveOutput';
import { MIB } from '../../src/join/limits';
import type { GroupQuery, Progress } from '../../src/join/run/run';
import { scratch } from '../tables/scratch';
import { CRAMPED, csvOf, describeJoin, joinTexts, lines, runTexts, saveAs, WORKER } from './joining';

const keyOf = (n: number): string => ['', `K${n % 7}`, `k${n % 31}`, `0${n % 53}`, `é${n % 5}`, 'null'][n % 6]!;
const LEFT = lines('id,a', 600, (n) => `${keyOf(n)},"two\nlines ${n}"`);
const RIGHT = lines('id,b', 80, (n) => (n % 9 === 0 ? `${n}` : `${keyOf(5 * n)},${n}`));

describe('a cramped run', () => {
  test('spills, and merges in several passes', async () => {
    const [{ counters }, roomy] = [await runTexts(LEFT, RIGHT, {}, CRAMPED), await runTexts(LEFT, RIGHT)];
    expect(counters.SPILLED_RECORDS).toBeGreaterThan(2 * counters.MAP_OUTPUT_RECORDS);
    expect(roomy.counters).toMatchObject({ TOTAL_LAUNCHED_MAPS: 2, SPILLED_RECORDS: 0, FILE_BYTES_WRITTEN: 0 });
  });

  test.each([1, 3])('finds the same with %i threads, and shows the same groups and sources', async (threads) => {
    const seen = async (plan = {}) => {
      const run = pagedRun(await runTexts(LEFT, RIGHT, { reducers: 3 }, plan));
      const summary = await run.summary();
      const details = await run.groupDetails(summary.showcase, describeJoin({ type: 'full' }), 6);
      const rows = await run.rows(describeJoin({ type: 'full', order: 'left' }), { offset: 900, limit: 50 });
      return JSON.stringify([summary, details, rows], (name, value) => (/^mappers?$/.test(name) ? undefined : value));
    };
    expect(await seen({ ...CRAMPED, threads })).toBe(await seen());
  });

  test.each(['csv', 'tsv', 'json', 'xlsx', 'parquet'])('writes the same bytes of %s', async (format) => {
    const bytes = async (plan = {}) => readFileSync(await saveAs(`out.${format}`, LEFT, RIGHT, { type: 'full' }, plan));
    expect((await bytes({ ...CRAMPED, threads: 2 })).equals(await bytes())).toBe(true);
  });

  test('gives each record its row and physical line', async () => {
    const run = pagedRun(await runTexts(LEFT, RIGHT, {}, { ...CRAMPED, threads: 2 }));
    const { items } = await run.rows(describeJoin({ type: 'anti', order: 'left' }), { offset: 0, limit: 600 });
    const rows = items.map(({ cells }) => Number(cells[1]!.split(' ')[1]));
    expect(rows.length).toBeGreaterThan(100);
    expect(items.map(({ sources }) => sources.left)).toMatchObject(rows.map((row) => ({ row, line: 2 + 2 * row })));
  });

  test('frees its first spill files by the middle of its last result', async () => {
    const left = lines('id,n', 2000, (n) => `${1000 + ((1237 * n) % 2000)},${n}`);
    const run = await runTexts(left, 'id\n0\n', {}, { ...CRAMPED, splitBytes: 4000, fanIn: 512 });
    const output = { ...resultOutput(run, describeJoin({ type: 'anti' })), isLast: true };
    const orderOf = (key: string) => run.groups.cells(run.groups.find(key)!, 'left', 0)[1];
    for await (const piece of reduceToText(run, output, ',', {}))
      if (/^2000,/m.test(Buffer.from(piece).toString())) break;
    expect(() => orderOf('1300')).toThrow(/freed/);
    expect(orderOf('2400')).toBe('200');
  });

  test.each([3, 512])('frees nothing that later rows in left order need, with up to %i piles', async (fanIn) => {
    const keyOf = (n: number) => (n === 700 ? 'hot' : (1237 * n) % 2000);
    const left = lines('id,n', 2000, (n) => `${keyOf(n)},${n}`);
    const right = lines('id,m', 1500, (m) => `${m % 3 ? 'hot' : `none ${1500 - m}`},${m}`);
    const run = await runTexts(left, right, {}, { ...CRAMPED, splitBytes: 2000, fanIn });
    const output = { ...resultOutput(run, describeJoin({ type: 'full', order: 'left' })), isLast: true };
    const rights = [...Array(1500).keys()];
    const expected = [
      ...[...Array(2000).keys()].flatMap((n) =>
        n === 700 ? rights.filter((m) => m % 3).map((m) => `hot,700,${m}`) : `${keyOf(n)},${n},`,
      ),
      ...rights.filter((m) => m % 3 === 0).map((m) => `none ${1500 - m},,${m}`),
    ];
    expect(await csvOf(run, output)).toBe(lines('id,n,m', expected.length, (row) => expected[row]));
  });

  test('keeps the files that later keys need, as in a sorted input, whose every run starts in the first', async () => {
    const left = lines('id,n', 2000, (n) => `${1000 + n},${n}`);
    const run = await runTexts(left, 'id\n0\n', {}, { ...CRAMPED, splitBytes: 4000, fanIn: 512 });
    expect(await csvOf(run, { ...resultOutput(run, describeJoin({ type: 'anti' })), isLast: true })).toBe(left);
  });

  test.each([0, MIB])(
    'keeps more rejects than it holds at once, past its last result, with %i bytes of memory',
    async (storeBytes) => {
      const long = `x,${'y'.repeat(1000)}`;
      const left = lines('id,a', 3000, (n) => (n % 2 ? `${n},${long}` : `${n},x`));
      const run = await runTexts(
        left,
        RIGHT,
        { setAside: true, left: { path: 'left.csv', delimiter: ',' } },
        { ...CRAMPED, storeBytes, splitBytes: 50_000, fanIn: 512 },
      );
      await csvOf(run, { ...resultOutput(run, describeJoin()), isLast: true });
      const path = scratch()('rejects.csv');
      await saveRejects([run], { path, replace: false, inputs: [] });
      const expected = lines('file,line,row', 1500, (n) => `left.csv,${2 * n + 3},"${2 * n + 1},${long}"`);
      expect(readFileSync(path, 'utf8') === expected).toBe(true);
    },
  );

  test('reports each phase from start to end, in bytes', async () => {
    const seen: Progress[] = [];
    await runTexts(LEFT, RIGHT, {}, CRAMPED, { onProgress: (progress) => seen.push(progress) });
    for (const phase of ['map', 'shuffle']) {
      const steps = seen.filter((progress) => progress.phase === phase);
      const bytes = steps.map((progress) => progress.bytes!);
      expect(bytes).toEqual(bytes.toSorted((a, b) => a - b));
      expect(new Set(bytes).size).toBeGreaterThan(5);
      expect(bytes.at(-1)).toBe(steps[0]!.totalBytes);
    }
    expect(seen[0]!.totalBytes).toBe(Buffer.byteLength(LEFT + RIGHT));
  });
});

test.each(['key', 'left'] as const)('a key that is hot on both sides pairs up in %s order', async (order) => {
  const side = (count: number) => lines('id,n', count, (n) => `hot,${n}`);
  const expected = lines('id,n,n_right', 90 * 70, (n) => `hot,${Math.floor(n / 70)},${n % 70}`);
  expect(await joinTexts(side(90), side(70), { order }, { ...CRAMPED, threads: 2 })).toBe(expected);
});

test('keys sort as their bytes do, whatever they share or end with', async () => {
  const tail = fc.string({ unit: fc.constantFrom('a', 'b', '\0', '\x7f', '😀'), maxLength: 9 });
  const key = fc
    .tuple(fc.constantFrom('k', 'k'.repeat(6), 'k'.repeat(70), 'k'.repeat(200)), tail)
    .map((parts) => parts.join(''));
  const property = fc.asyncProperty(
    fc.array(key, { maxLength: 300, size: 'max' }),
    fc.boolean(),
    async (keys, cramped) => {
      const left = lines('id,n', keys.length, (n) => `${keys[n]},${n}`);
      const run = await runTexts(left, 'id\n0\n', {}, cramped ? { ...CRAMPED, splitBytes: 2000 } : {});
      const order = [...keys.keys()].sort((a, b) => Buffer.from(keys[a]!).compare(Buffer.from(keys[b]!)));
      const expected = lines('id,n', keys.length, (n) => `${keys[order[n]!]},${order[n]}`);
      expect(await csvOf(run, resultOutput(run, describeJoin({ type: 'anti' })))).toBe(expected);
      expect(run.groups.count).toBe(new Set(keys).size + 1);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each<Partial<GroupQuery>>([
  {},
  { order: 'size' },
  { kind: 'leftOnly', order: 'size' },
  { kind: 'matched' },
  { search: ' K1' },
  { search: '2k' },
  { search: 'É', order: 'size' },
])('groups are listed across segments: %j', async (settings) => {
  const run = pagedRun(await runTexts(LEFT, RIGHT, { reducers: 2 }, CRAMPED));
  const query: GroupQuery = { search: '', order: 'reducer', ...settings };
  const { items: all } = await run.groups({ search: '', order: 'reducer' }, { offset: 0, limit: 999 });
  const wanted = query.search.trim().toLowerCase();
  const isExact = (key: string): number => Number(wanted !== '' && key.toLowerCase() === wanted);
  const expected = all
    .filter(({ key }) => key.toLowerCase().includes(wanted))
    .filter(
      ({ left, right, keyless }) => !query.kind || (left > 0 && (right > 0 && !keyless) === (query.kind === 'matched')),
    )
    .sort(
      (a, b) => isExact(b.key) - isExact(a.key) || (query.order === 'size' ? b.left + b.right - a.left - a.right : 0),
    );

  const listed = [];
  for (let offset = 0; offset <= expected.length; offset += 5)
    listed.push(...(await run.groups(query, { offset, limit: 5 })).items);
  expect(listed).toEqual(expected);
  for (const group of all) expect(await run.positionOf(query, group.key)).toBe(expected.indexOf(group));
});

test('a small input gets no workers, and a small budget few', () => {
  const threadsFor = (inputBytes: number, memory?: number) =>
    budgetFor({ threads: 8, memory, workerScript: WORKER }, inputBytes).threads;
  expect([threadsFor(MIB), threadsFor(100 * MIB), threadsFor(100 * MIB, 70 * MIB)]).toEqual([1, 8, 2]);
});

test('a run of many keys sorts as their bytes do', async () => {
  const keys = Array.from({ length: 20_000 }, (_, n) =>
    ((n * 7919) % 6007).toString(n % 3 ? 10 : 36).repeat(1 + (n % 5)),
  );
  const order = [...keys.keys()].sort((a, b) => Buffer.from(keys[a]!).compare(Buffer.from(keys[b]!)));
  const left = lines('id,n', keys.length, (n) => `${keys[n]},${n}`);
  const expected = lines('id,n', keys.length, (n) => `${keys[order[n]!]},${order[n]}`);
  expect((await joinTexts(left, 'id\n-\n', { type: 'anti' })) === expected).toBe(true);
});

test.each(['key', 'left'] as const)('records that are larger than a split are joined in %s order', async (order) => {
  const huge = (n: number): string => String(n).repeat(14 * MIB);
  const [left, right] = [lines('id,a', 3, (n) => `${n},${huge(n)}`), lines('id,b', 3, (n) => `${2 - n},${huge(n)}`)];
  const expected = lines('id,a,b', 3, (n) => `${n},${huge(n)},${huge(2 - n)}`);
  expect((await joinTexts(left, right, { order }, { threads: 2 })) === expected).toBe(true);
});

test('keys that are longer than their samples still meet, in order', async () => {
  const key = (n: number): string => `${'k'.repeat(1500)}${n % 10}`;
  const result = await joinTexts(
    lines('id,n', 40, (n) => `${key(n)},${n}`),
    lines('id', 10, key),
    {},
    CRAMPED,
  );
  const rowAt = (n: number): number => Math.floor(n / 4) + 10 * (n % 4);
  expect(result).toBe(lines('id,n', 40, (n) => `${key(rowAt(n))},${rowAt(n)}`));
});

test('many threads leave room for fewer copies of a filter', () => {
  const holding = (threads: number, bytes: number) =>
    threadsHolding(budgetFor({ threads, workerScript: WORKER }, 1000 * 2 ** 20), bytes);
  expect([holding(2, 100e6), holding(2, 200e6)]).toEqual([2, 1]);
  expect([holding(16, 1e6), holding(16, 16e6)]).toEqual([16, 10]);
});

test('a large hash table leaves room for fewer threads, but takes no more for each', () => {
  const beside = (threads: number, bytes: number) =>
    threadsBeside(budgetFor({ threads, workerScript: WORKER }, 1000 * 2 ** 20), bytes);
  expect([beside(2, 250e6), beside(4, 250e6)]).toEqual([2, 4]);
  expect([beside(16, 100e6), beside(16, 250e6)]).toEqual([8, 1]);
});
