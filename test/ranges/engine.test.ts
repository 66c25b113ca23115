import fc from 'fast-check';
import initSqlJs from 'sql.js';
import { describe, expect, test } from 'vitest';
import { resultOutput } from '../../src/engine/results/output';
import { pagedRun } from '../../src/engine/results/paging/pagedRun';
import { looksBack, SIGNS, type Sign } from '../../src/join/keys/comparisons';
import type { Join, KeyPart } from '../../src/join/description';
import { JOIN_TYPES, type JoinType } from '../../src/join/joinTypes';
import { sqlFor } from '../../src/join/code/sql';
import { CRAMPED, csvOf, describeJoin, joinTexts, lines, runTexts } from '../engine/joining';

const SQL = await initSqlJs();

type Row = [key: string | null, ...values: (number | null)[]];

const value = fc.option(fc.integer({ min: -6, max: 6 }), { freq: 12 });
const table = (keys: string[]) =>
  fc.array(fc.tuple(fc.option(fc.constantFrom(...keys), { freq: 12 }), value, value), { maxLength: 70, size: 'max' });
const column = fc.constantFrom('a', 'b');
const comparison = fc.record({ left: column, right: column, sign: fc.constantFrom(...SIGNS) });
const keys = fc
  .tuple(fc.boolean(), fc.array(comparison, { minLength: 1, maxLength: 3 }), fc.constantFrom(false, false, true))
  .map(([isGrouped, parts, closest]): KeyPart[] => [
    ...(isGrouped ? [{ left: 'k', right: 'k' }] : []),
    ...(closest ? [{ ...parts[0]!, closest }] : parts),
  ]);

const csv = (rows: Row[]): string => lines('n,k,a,b', rows.length, (n) => [n, ...rows[n]!].join(','));
const NUMBERS: Join['select'] = [
  { side: 'left', column: 'n' },
  { side: 'right', column: 'n' },
];
const body = (text: string): string[] => text.split('\n').slice(1, -1);

function database(tables: Record<string, Row[]>) {
  const db = new SQL.Database();
  for (const [name, rows] of Object.entries(tables)) {
    db.run(`CREATE TABLE "${name}" (n INT, k TEXT, a INT, b INT)`);
    rows.forEach((row, n) => db.run(`INSERT INTO "${name}" VALUES (?, ?, ?, ?)`, [n, ...row]));
  }
  return {
    ask: (sql: string): string[] => db.exec(sql)[0]?.values.map((row) => row.join(',')) ?? [],
    close: () => db.close(),
  };
}

/** In the left file's order, and then the right one's. */
function query(on: KeyPart[], type: JoinType): string {
  const where = (r: string) => on.map(({ left, sign = '=', right }) => `l.${left} ${sign} ${r}.${right}`).join(' AND ');
  const nearest = on.find(({ closest }) => closest);
  const order = nearest && `c.${nearest.right} ${looksBack(nearest.sign!) ? 'DESC' : 'ASC'}, c.n DESC`;
  const pairs = order ? `r.n = (SELECT c.n FROM "right" c WHERE ${where('c')} ORDER BY ${order} LIMIT 1)` : where('r');
  if (type === 'semi' || type === 'anti')
    return `SELECT n FROM "left" l WHERE ${type === 'anti' ? 'NOT' : ''} EXISTS (SELECT 1 FROM "right" r WHERE ${where('r')})`;
  return `SELECT l.n, r.n FROM "left" l ${type} JOIN "right" r ON ${pairs} ORDER BY l.n IS NULL, l.n, r.n`;
}

describe('a range or as-of join', () => {
  test('gives SQLite’s rows and counts under every type, however it is cut up', async () => {
    const cases = fc.tuple(
      table(['x', 'y', 'only left']),
      table(['x', 'y', 'z']),
      keys,
      fc.integer({ min: 1, max: 3 }),
    );
    const agrees = fc.asyncProperty(cases, async ([left, right, on, reducers]) => {
      const db = database({ left, right });
      const join = describeJoin({ on, reducers, select: NUMBERS });
      const cramped = await runTexts(csv(left), csv(right), join, { ...CRAMPED, splitBytes: 256 });
      const roomy = await runTexts(csv(left), csv(right), join);
      for (const type of JOIN_TYPES) {
        const expected = db.ask(query(on, type));
        const rows = async (run: typeof roomy, order: Join['order']) =>
          body(await csvOf(run, resultOutput(run, { ...join, type, order })));
        const byKey = await rows(cramped, 'key');
        expect(cramped.tally.rows[type]).toBe(expected.length);
        expect(byKey.toSorted()).toEqual(expected.toSorted());
        expect(await rows(roomy, 'key')).toEqual(byKey);
        expect(await rows(roomy, 'left')).toEqual(expected);
        const { items } = await pagedRun(cramped).rows({ ...join, type }, { offset: 3, limit: 70 });
        expect(items.map(({ cells }) => cells.join(','))).toEqual(byKey.slice(3, 73));
      }
      db.close();
    });
    await fc.assert(agrees, { seed: 18, numRuns: 25, endOnFailure: true });
  });

  test('is what its SQL says, where no partners tie', async () => {
    const left = Array.from({ length: 20 }, (_, n): Row => ['xy'[n % 2]!, n, n + 3]);
    const right = Array.from({ length: 6 }, (_, n): Row => ['xy'[n % 2]!, 3 * n + 2, 3 * n + 9]);
    const db = database({ left, right });
    const part = (right: string, sign: Sign, closest?: boolean) => ({ left: 'a', right, sign, closest });
    for (const on of [
      [part('a', '>='), part('b', '<')],
      [{ left: 'k', right: 'k' }, part('a', '>', true)],
      [part('b', '<=', true)],
    ]) {
      const run = await runTexts(csv(left), csv(right), { on });
      for (const type of JOIN_TYPES) {
        const join = describeJoin({ on, type, indicator: true });
        expect(body(await csvOf(run, resultOutput(run, join))).sort()).toEqual(db.ask(sqlFor(run, join)).sort());
      }
    }
    db.close();
  });

  test('counts a billion pairs without making them', async () => {
    const numbers = lines('a,b', 45_000, (n) => `${n},${n + 1e6}`);
    const on: KeyPart[] = [
      { left: 'a', right: 'a', sign: '>' },
      { left: 'a', right: 'b', sign: '<' },
    ];
    const run = await runTexts(numbers, numbers, { on });
    expect(run.tally.rows).toMatchObject({ inner: (45_000 * 44_999) / 2, semi: 44_999, anti: 1 });
    expect(() => resultOutput(run, describeJoin({ on }))).toThrow('1,012,477,500 rows');
  });
});

describe('compared values', () => {
  const on: KeyPart[] = [{ left: 'v', right: 'v', sign: '>=' }];
  const cells = (values: string[]) => lines('v,w', values.length, (n) => `"${values[n]}",${n}`);

  /** Each list is of equal values, and is below the next. */
  async function expectOrder(ladder: string[][], settings?: Partial<Join>): Promise<void> {
    const steps = ladder.flatMap((equals, step) => equals.map(() => step));
    const select = NUMBERS!.map((choice) => ({ ...choice, column: 'w' }));
    for (const sign of ['>=', '<'] as const) {
      const join = { on: [{ ...on[0]!, sign }], select, order: 'left' as const, ...settings };
      const pairs = steps.flatMap((l, i) => steps.flatMap((r, j) => (l >= r === (sign === '>=') ? `${i},${j}` : [])));
      expect(body(await joinTexts(cells(ladder.flat()), cells(ladder.flat()), join))).toEqual(pairs);
    }
  }

  test('are exact as numbers', () =>
    expectOrder([
      ['-inf', '-Infinity'],
      ['-1e70'],
      ['-10'],
      ['-1.25'],
      ['-1.2', '-1.20'],
      ['0', '-0.0', ' 0 '],
      ['1e-30'],
      ['.1', '0.10'],
      ['0.1000000000000000000001'],
      ['9'],
      ['10', '+1e1', '010'],
      ['9007199254740992'],
      ['9007199254740993'],
      ['1e58'],
      ['1e59'],
      ['9'.repeat(200)],
      ['inf', '+Inf', '∞'],
    ]));

  test('are instants as times, in any spelling', () =>
    expectOrder([
      ['-infinity'],
      ['0001-01-01', '1 Jan 0001'],
      ['1999-12-31 23:59:60'],
      ['2024-02-03', '3/2/2024', '20240203', '3 Feb 2024', '2024-02-02T24:00', '2024-02-03T01:00:00+01:00'],
      ['2024-02-03 00:00:00.000000001'],
      ['2024-02-03T00:00:00.5Z', '2024-02-03 00:00:00,500'],
      ['2024-02-03 13:00', '2024/2/3 1:00 pm'],
      ['29/2/2024', '2024-02-29'],
      ['infinity'],
    ]));

  test('may be times of day', () =>
    expectOrder([
      ['0:00', '12:00 am'],
      ['9:30', '09:30:00', '9:30AM', '09:30:00.0'],
      ['09:30:00.25'],
      ['12:00', '12:00 PM'],
      ['21:30', '9:30 pm'],
      ['24:00'],
      ['25:10:00'],
    ]));

  test('are judged again if the first rows mislead', async () => {
    const late = [...Array.from({ length: 9 }, () => ''), '9:30'];
    expect(await joinTexts(cells(late), cells(late), { on, type: 'semi' })).toBe('v,w\n9:30,9\n');
  });

  test('need a day order where the column shows none', async () => {
    const ladder = [['3/2/2024'], ['2/3/2024']];
    await expect(expectOrder(ladder)).rejects.toMatchObject({ problem: { message: { id: 'ambiguousDates' } } });
    await expectOrder(ladder, { match: ['date:dmy'] });
    await expectOrder(ladder.toReversed(), { match: ['date:mdy'] });
  });

  test.each([
    [['1', 'NA'], ['2'], /left\.csv, line 3, column .v.: .NA. is neither/],
    [['2024-01-01'], ['2024-01-02', '2023-02-29'], /right\.csv, line 3, column .v.: .2023-02-29. is neither/],
    [['1', '2'], ['2024-01-02'], /right\.csv, line 2, .* is a date/],
    [['2024-01-02', '2024-01-03'], ['9:30'], /right\.csv, line 2, .* is a time of day, .* have dates/],
    [['9:30', '9:45'], ['2024-01-02 9:30'], /right\.csv, line 2, .* is a date, .* are times of day/],
    [['9:30', '25:10'], ['9:30'], /.25:10. is neither/],
    [['1', 'Iowa'], ['2'], /.Iowa. is neither/],
    [[...Array.from({ length: 3000 }, (_, n) => `${n}`), '1,5'], ['2'], /left\.csv, line 3002/],
  ])('stop the join where they are neither', (left, right, text) =>
    expect(joinTexts(cells(left), cells(right), { on }, { splitBytes: 4096 })).rejects.toThrow(text),
  );

  test('may have a word for NULL', async () =>
    expect(await joinTexts(cells(['NA', '3']), cells(['2']), { on, nulls: ['NA'], type: 'anti' })).toBe('v,w\nNA,0\n'));
});

test('groups whose keys hold a zero byte stay apart', async () => {
  const rows = (values: number[]) =>
    ['a', 'a\0', 'a\0\x01A', 'a\x01'].flatMap((k) => values.map((v) => JSON.stringify({ k, v }))).join('\n');
  const on: KeyPart[] = [
    { left: 'k', right: 'k' },
    { left: 'v', right: 'v', sign: '>' },
  ];
  const run = await runTexts(rows([1, 50]), rows([-9, 7]), {
    on,
    left: { path: 'l.jsonl' },
    right: { path: 'r.jsonl' },
  });
  expect([run.groups.count, run.tally.rows.inner, run.groups.find('a\0\x01A')]).toEqual([4, 12, 2]);
});
