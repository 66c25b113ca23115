import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ColumnType } from '../../src/join/columns/columnTypes';
import { comparedTime } from '../../src/join/keys/dates';
import { newJoin, swapSides } from '../../src/join/description';
import { DayOrderSurvey, keyingOf, readerOf } from '../../src/join/keys/keying';
import { comparedText, isInvisible, isPadding, NO_KEY } from '../../src/join/keys/keys';
import { partReader, withRule, type Matching, type MatchRule } from '../../src/join/keys/matching';
import { problemOf } from '../../src/join/problem';
import { sqlFor } from '../../src/join/code/sql';

const keyed = (left?: ColumnType, right?: ColumnType) => {
  const table = (type?: ColumnType) => ({ name: 't', columns: ['k'], hasHeader: true, types: type && [type] });
  return { tables: { left: table(left), right: table(right) }, keyColumns: { left: [0], right: [0] } };
};

describe('text', () => {
  test.each([
    '\u3000a b\u2003',
    '\r\na b\u0085',
    'a\u200b b',
    '\ufeff a b \u200e',
    'a \u00adb\u2060',
    '\u202aa b\u202c',
  ])('%j is "a b"', (cell) => expect(comparedText(cell)).toBe('a b'));

  test.each(['a\u200db', 'a\u200cb', '❤\ufe0f', 'a\u00a0b'])('%j stays as it is', (cell) => {
    expect(comparedText(cell)).toBe(cell);
  });

  test('an accent reaches its letter across an invisible character', () => {
    expect(comparedText('e\u200b\u0301')).toBe('é');
  });

  test.each(['\u200b', '\u3000\\N', '\\\u200bN'])('%j is no key', (cell) => expect(comparedText(cell)).toBe(NO_KEY));

  test('the two classes say what a key loses', () => {
    const lost = { inside: '', atEnds: '' };
    const classed = { inside: '', atEnds: '' };
    for (let code = 0; code < 0x10000; code++) {
      const character = String.fromCharCode(code);
      if (comparedText(`1${character}2`) === '12') lost.inside += character;
      else if (comparedText(`${character}1`) === '1') lost.atEnds += character;
      if (isInvisible(character)) classed.inside += character;
      if (isPadding(character)) classed.atEnds += character;
    }
    expect(lost).toEqual(classed);
  });
});

describe('times', () => {
  test.each([
    '2024-03-01T00:00:00Z',
    '2024-03-01',
    '2024-03-01 0:00',
    '2024-03-01 00:00:00.000 UTC',
    '2024-02-29T19:00-05',
    '2024-02-29T24:00:00',
    '20240301 05:30+0530',
    'Mar 1, 2024, 12:00\u202fAM',
    '29/02/2024 11:00 pm -01:00',
    '2024年3月1日 08:00+08:00',
  ])('%s is the start of March', (text) => expect(comparedTime(text)).toBe('2024-03-01 00:00:00'));

  test.each(['2024-03-01 25:00', '2024-03-01 05:60', '2024-03-01 13:00 pm', '2023-02-29 05:00', '05:00'])(
    '%s stays text',
    (text) => expect(comparedTime(text)).toBe(text),
  );

  test('keep every digit of a fraction', () => {
    expect(comparedTime('2024-03-01T05:00:00,123456780Z')).toBe('2024-03-01 05:00:00.12345678');
  });

  test('are equal and sort as the instants that Date reads', () => {
    const spelling = fc
      .tuple(
        fc.integer({ min: -200, max: 200 }),
        fc.constantFrom(0, 50, 500),
        fc.constantFrom('Z', '+01:00', '-09:30', '+14:00'),
      )
      .map(([halfHours, ms, zone]) =>
        new Date(Date.UTC(2000, 0, 1, 0, 30 * halfHours, 0, ms)).toISOString().replace('Z', zone),
      );
    const property = fc.property(spelling, spelling, (a, b) => {
      const [first, second] = [comparedTime(a), comparedTime(b)];
      expect(Date.parse(`${first.replace(' ', 'T')}Z`)).toBe(Date.parse(a));
      expect(Number(first > second) - Number(first < second)).toBe(Math.sign(Date.parse(a) - Date.parse(b)));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test('take their order from a date rule, and their place from a bare one', () => {
    expect(partReader({ match: withRule(['time'], 'date:mdy') })('03/02/2024 5:00')).toBe('2024-03-02 05:00:00');
    expect(withRule(['time'], 'date')).toEqual(['date']);
  });
});

describe('source types', () => {
  const timestamp: ColumnType = { kind: 'timestamp', utc: true, digits: 6 };
  const integer: ColumnType = { kind: 'integer', bits: 32 };
  const decimal: ColumnType = { kind: 'decimal', precision: 9, scale: 2 };

  test.each<[ColumnType | undefined, ColumnType, MatchRule[], MatchRule[]]>([
    [undefined, timestamp, [], ['time']],
    [undefined, timestamp, ['case'], ['case', 'time']],
    [undefined, timestamp, ['date'], ['date']],
    [undefined, timestamp, ['exact'], ['exact']],
    [integer, decimal, [], ['number']],
    [integer, decimal, ['exact'], ['exact']],
    [undefined, decimal, [], []],
  ])('%j and %j under %j have %j', (left, right, match, inForce) => {
    const keying = keyingOf(keyed(left, right), { match });
    expect([keying.left[0]!.matching.match, keying.right[0]!.matching.match]).toEqual([inForce, inForce]);
  });

  test('are named in the SQL', () => {
    const join = newJoin({ path: 'a' }, { path: 'b' });
    expect(sqlFor(keyed(undefined, timestamp), join)).toMatch(/^-- “k” is compared as times/m);
  });
});

describe('the order of day and month', () => {
  /** What 03/02/2024 is taken for in a column that also has these, or the problem. */
  function reading(matching: Matching, others: string[]) {
    const { tables, keyColumns } = keyed();
    const part = keyingOf({ tables, keyColumns }, matching).left[0]!;
    // Each half is surveyed apart, as splits are.
    const whole = new DayOrderSurvey(part);
    for (const cells of [['03/02/2024', ...others.slice(0, 2)], others.slice(2)]) {
      const survey = new DayOrderSurvey(part);
      for (const cell of cells) survey.add(cell);
      for (const cell of survey.witnesses) whole.add(cell);
    }
    try {
      return readerOf(whole.decide(tables.left))('03/02/2024');
    } catch (error) {
      return problemOf(error);
    }
  }
  const dayFirst: Matching = { match: ['date:dmy'] };
  const three = ['02/13/2024', '02/14/2024', '02/15/2024'];

  test('is overruled by three different dates', () => expect(reading(dayFirst, three)).toBe('2024-03-02'));

  test.each([
    ['one date', ['02/13/2024']],
    ['two', three.slice(0, 2)],
    ['one day spelt three ways', ['02/13/2024', '2/13/24', '02/13/2024 5:00']],
    ['three, in a column that shows both orders', [...three, '31/01/2024']],
  ])('is not overruled by %s', (_, others) => {
    expect(reading(dayFirst, others)).toMatchObject({
      message: { args: { date: '02/13/2024' } },
      remedy: { value: ['date:dmy,dmy'] },
      alternative: { value: ['date:mdy,dmy'] },
    });
  });

  test('learns nothing from a date that means no key', () => {
    expect(reading({ ...dayFirst, nulls: ['9999-12-31'] }, ['12/31/9999'])).toBe('2024-02-03');
  });

  test('can be fixed for each side, and follows the sides when they swap', () => {
    const join = swapSides({ ...newJoin({ path: 'a' }, { path: 'b' }), match: ['date:mdy,dmy'] });
    const { left, right } = keyingOf(keyed(), join);
    const cells = ['03/02/2024', '02/13/2024'];
    expect(cells.map(readerOf(left[0]!))).toEqual(['2024-02-03', '02/13/2024']);
    expect(cells.map(readerOf(right[0]!))).toEqual(['2024-03-02', '2024-02-13']);
  });
});

test.each<[MatchRule[], string, string, boolean]>([
  [['case'], 'none', 'NONE', true],
  [['number'], '-1', '-1.0', true],
  [['time'], '1970-01-01', '1970-01-01T01:00+01:00', true],
  [[], 'none', 'NONE', false],
  [['exact'], 'none', 'none ', false],
])('under %j, the null %s covers %s: %s', (match, word, cell, isNull) => {
  expect(partReader({ match, nulls: [word] })(cell) === NO_KEY).toBe(isNull);
});
