import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runStrategy } from '../../src/app/runStrategy';
import type { Joined } from '../../src/engine/results/joined';
import { checkedOutput } from '../../src/engine/results/output';
import { pagedRun } from '../../src/engine/results/paging/pagedRun';
import { reduceToParts } from '../../src/engine/results/rows';
import { strategyReport } from '../../src/engine/results/strategyReport';
import type { Budget } from '../../src/engine/runtime/budget';
import { ROW_ORDERS, type Join } from '../../src/join/description';
import { JOIN_TYPES, type JoinType } from '../../src/join/joinTypes';
import { SIDES } from '../../src/join/sides';
import { allows, STRATEGIES } from '../../src/join/strategies/strategies';
import { CRAMPED, csvOf, describeJoin, lines, openTexts, openWorkspace, runTexts } from './joining';

async function run(left: string, right: string, settings: Partial<Join>, plan?: Partial<Budget>) {
  const join = describeJoin(settings);
  const joined = await runStrategy(await openWorkspace(plan), await openTexts(left, right, join), join);
  const csv = async (order = join.order, maxRows?: number) =>
    csvOf(joined, await checkedOutput(joined, { ...join, order }, {}, maxRows));
  return { join, joined, csv };
}

async function partsOf(joined: Joined, join: Join): Promise<Record<string, string[][]>> {
  const parts: Record<string, string[][]> = {};
  for await (const [name, pieces] of reduceToParts(joined, await checkedOutput(joined, join, {}), ',', {})) {
    let text = '';
    for await (const piece of pieces) text += Buffer.from(piece).toString();
    parts[name] = parse(text);
  }
  return parts;
}

type Row = [key: string, value: string];

/** In the left input's order. */
function nestedLoop(left: Row[], right: Row[], type: JoinType): string[][] {
  const partners = ([key]: Row, others: Row[]) => others.filter(([other]) => key !== '' && other === key);
  if (type === 'semi' || type === 'anti')
    return left.filter((row) => partners(row, right).length > 0 === (type === 'semi'));
  const withLeft = left.flatMap((row) => {
    const pairs = partners(row, right).map(([, value]) => [...row, value]);
    return pairs.length === 0 && (type === 'left' || type === 'full') ? [[...row, '']] : pairs;
  });
  const alone = type === 'right' || type === 'full' ? right.filter((row) => partners(row, left).length === 0) : [];
  return [...withLeft, ...alone.map(([key, value]) => [key, '', value])];
}

const KEYS = ['hot', 'hot', 'hot', 'hot', '', '1', '2', '3', 'Aa', 'BB', '小米', 'x\ny', 'user.name@example.com'];
const tableOf = (tag: string) =>
  fc
    .array(fc.constantFrom(...KEYS), { maxLength: 30, size: 'max' })
    .map((keys) => keys.map((key, n): Row => [key, `${tag}${n}`]));
const optional = (min: number, max: number) => fc.option(fc.integer({ min, max }), { nil: undefined, freq: 2 });

const cases = fc.record({
  left: tableOf('l'),
  right: tableOf('r'),
  settings: fc.record({
    type: fc.constantFrom(...JOIN_TYPES),
    reducers: fc.integer({ min: 1, max: 5 }),
    mappers: optional(1, 6),
    bloomBits: optional(1, 40),
    salt: optional(1, 6),
  }),
  plan: fc.record({
    threads: fc.constantFrom(...Array<number>(30).fill(1), 2),
    storeBytes: fc.constantFrom(0, 100_000),
    splitBytes: fc.integer({ min: 1, max: 400 }),
    fanIn: fc.constantFrom(3, 512),
  }),
});

const sorted = (rows: string[][]): string[] => rows.map(String).sort();

test('all four strategies give a nested loop’s rows, and account for them alike', async () => {
  const property = fc.asyncProperty(cases, async ({ left, right, settings, plan }) => {
    const texts = [stringify([['id', 'a'], ...left]), stringify([['id', 'b'], ...right])] as const;
    const inputs = { left: { path: 'left.csv', header: true }, right: { path: 'right.csv', header: true } };
    const expected = nestedLoop(left, right, settings.type);
    const grouped = await runTexts(...texts, { ...settings, ...inputs });
    const groups = await pagedRun(grouped).groupDetails(KEYS, describeJoin(settings), 30);

    for (const strategy of STRATEGIES.filter((one) => allows(one, settings.type))) {
      const { join, joined, csv } = await run(...texts, { ...settings, ...inputs, strategy }, plan);
      expect(parse(await csv('left')).slice(1)).toEqual(expected);
      const parts = await partsOf(joined, join);
      const written = await csv('key');
      expect(parse(written).slice(1)).toEqual(Object.values(parts).flat());
      expect(sorted(Object.values(parts).flat())).toEqual(sorted(expected));
      // Neither threads, memory nor the size of a split changes the order.
      expect(await (await run(...texts, { ...settings, ...inputs, strategy })).csv()).toBe(written);

      const account = await joined.account();
      expect(account.tally.rows).toEqual(grouped.tally.rows);
      for (const side of SIDES) {
        expect({ ...account.tally.sides[side], perReducer: [] }).toEqual({
          ...grouped.tally.sides[side],
          perReducer: [],
        });
      }

      const report = strategyReport(strategy, settings.type, account, groups);
      for (const { part, rows } of [...report.mappers, ...report.reducers])
        expect(part ? parts[part]!.length : 0).toBe(rows);
      for (const side of SIDES) {
        for (const { row, parts: traced } of report.trace.flatMap(({ records }) => records[side])) {
          const has = (name: string) => parts[name]!.some((cells) => cells.includes(`${side[0]}${row}`));
          expect(traced.toSorted()).toEqual(Object.keys(parts).filter(has));
        }
      }
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 40 });
});

const ORDERS = lines('id,a', 2000, (n) => `${n % 1000},order ${n}`);
const FEW = lines('id,b', 50, (n) => `${20 * n},product ${n}`);

test('mappers get equal shares of each input, whatever its splits', async () => {
  for (const plan of [{}, CRAMPED]) {
    const { stages } = await runTexts(ORDERS, 'id,b\n1,x\n2,y\n', { mappers: 3 }, plan);
    expect(stages.mappers.map(({ records }) => records)).toEqual([667, 667, 666, 1, 1, 0]);
  }
});

describe('map-side', () => {
  test('stores and shuffles nothing', async () => {
    const { joined, csv } = await run(ORDERS, FEW, { strategy: 'map-side' }, CRAMPED);
    expect(parse(await csv())).toHaveLength(101);
    expect((await joined.account()).counters).toMatchObject({ FILE_BYTES_WRITTEN: 0, REDUCE_SHUFFLE_BYTES: 0 });
  });

  test('threads look up keys in one table at once, and so do those that are started later', async () => {
    const left = lines('id,a', 60_000, (n) => `ÜBER${(7 * n) % 30_000},${n}`);
    const right = lines('id,b', 20_000, (n) => `über${n},${'x'.repeat(n % 200)}`);
    const expected = Array.from({ length: 60_000 }, (_, n) => [(7 * n) % 30_000, n])
      .map(([key, n]) => `ÜBER${key},${n},${key < 20_000 ? 'x'.repeat(key % 200) : ''}\n`)
      .join('');
    const settings = { strategy: 'map-side', type: 'left', match: ['case'] };
    const { joined, csv } = await run(left, right, settings, { threads: 4, splitBytes: 50_000 });
    expect(await csv()).toBe(`id,a,b\n${expected}`);
    await joined.workspace.rest();
    expect(await csv()).toBe(`id,a,b\n${expected}`);
  });

  test('refuses a full join, and a held side that does not fit', async () => {
    await expect(run(ORDERS, FEW, { strategy: 'map-side', type: 'full' })).rejects.toThrow(/full join.*reduce-side/);
    const plan = { heldBytes: 10_000 };
    await expect(run(FEW, ORDERS, { strategy: 'map-side' }, plan)).rejects.toThrow(/right\.csv is too large.*bloom/);
    await expect(run(FEW, ORDERS, { strategy: 'map-side', type: 'right' }, plan)).resolves.toBeDefined();
  });
});

describe.each(['map-side', 'bloom'] as const)('%s, which does not group every record,', (strategy) => {
  test('still sees a key without a partner repeat', async () => {
    const left = `${lines('id,a', 99, (n) => `${n},x`)}98,y\n`;
    await expect(run(left, FEW, { strategy, expect: '1:1' })).rejects.toThrow(/left\.csv.*“98”/);
    await expect(run(left, `${FEW}980,z\n`, { strategy, expect: 'm:1' })).rejects.toThrow(/right\.csv.*“980”/);
    await expect(run(left, FEW, { strategy, expect: 'm:1' })).resolves.toBeDefined();
  });

  test('refuses too many rows before it writes any', async () => {
    const { csv } = await run(ORDERS, FEW, { strategy });
    await expect(csv('key', 99)).rejects.toThrow(/100 rows.*limit of 99/);
  });

  test('says which rows found no partner, and where they are', async () => {
    const { joined } = await run(
      'id,a\n1,one\n7,seven\n,none\n7,again\n',
      'id,b\n1,x\n,y\n2,z\n',
      { strategy },
      { splitBytes: 8 },
    );
    const { findings } = await joined.account();
    expect(
      findings.slice(1).map(({ kind, side, count, examples }) => [kind, side, count, examples[0]!.place?.line]),
    ).toEqual([
      ['unmatched', 'left', 2, 3],
      ['keyless', 'left', 1, 4],
      ['unmatched', 'right', 1, 4],
      ['keyless', 'right', 1, 3],
    ]);
  });
});

test.each(STRATEGIES)('%s can free its spill files as it writes, and still give its account', async (strategy) => {
  for (const order of ROW_ORDERS) {
    const left = lines('id,a', 300, (n) => `${n % 2 === 0 ? 0 : n - 1},x`);
    const { join, joined } = await run(left, FEW, { strategy, order, type: 'left', reducers: 3 }, CRAMPED);
    const output = { ...(await checkedOutput(joined, join, {})), isLast: true };
    expect(parse(await csvOf(joined, output))).toHaveLength(301);
    expect((await joined.account()).findings.map(({ kind }) => kind)).toContain('relationship');
  }
});

test('the filter lets about one stray key in a hundred through', async () => {
  const left = lines('id,a', 40_000, (n) => `${n},x`);
  const { joined } = await run(
    left,
    lines('id,b', 2000, (n) => `${20 * n},y`),
    { strategy: 'bloom' },
  );
  const { filter, shuffled } = strategyReport('bloom', 'inner', await joined.account(), []);
  expect(filter!.falsePositives / 38_000).toBeCloseTo(0.01, 2);
  expect(shuffled.records).toBe(4000 + filter!.falsePositives);
});

test('salting evens out the reducers, and copies the hot key’s partner', async () => {
  const left = lines('id,a', 4000, (n) => `${n % 2 === 0 ? 0 : n},x`);
  const { joined } = await run(left, FEW, { strategy: 'salted', reducers: 7 }, CRAMPED);
  const { reducers, copiedRecords } = strategyReport('salted', 'inner', await joined.account(), []);
  expect(Math.max(...reducers.map(({ records }) => records.left))).toBeLessThan((1.1 * 4000) / 7);
  expect(copiedRecords).toBe(6);
});
