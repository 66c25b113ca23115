import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { comparedDay } from '../../src/join/keys/dates';
import { hashKey, keyFromParts, keyParts, reducerFor } from '../../src/join/keys/keys';
import { comparedCase, comparedNumber } from '../../src/join/keys/matching';
import { HADOOP_FIGURES, REDUCER_COUNTS } from './hadoopFigures';

test.each(HADOOP_FIGURES)('$key hashes and partitions as in Hadoop', (figures) => {
  const bytes = Buffer.from(figures.key!);
  const hash = hashKey(bytes, 0, bytes.length);
  expect(hash).toBe(Number(figures.hash));
  for (const count of REDUCER_COUNTS) expect(reducerFor(hash, count)).toBe(Number(figures[`of_${count}`]));
});

test('a composite key keeps its parts, and sorts as they do', () => {
  const part = fc.string({ unit: fc.constantFrom('\0', '\x01', '\x02', 'a'), minLength: 1, maxLength: 3 });
  const compare = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));
  const property = fc.property(fc.tuple(part, part), fc.tuple(part, part), (a, b) => {
    expect(keyParts(keyFromParts(a), 2)).toEqual(a);
    expect(compare(keyFromParts(a), keyFromParts(b))).toBe(compare(a[0], b[0]) || compare(a[1], b[1]));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

describe('numbers', () => {
  test.each([
    ['007', '7'],
    ['+7.00', '7'],
    ['-0.0', '0'],
    ['.50', '0.5'],
    ['100', '100'],
    ['1.2E+03', '1200'],
    ['-25e-4', '-0.0025'],
    ['9007199254740993.0', '9007199254740993'],
  ])('%s is %s', (text, compared) => expect(comparedNumber(text)).toBe(compared));

  test.each(['1,000', '1.2.3', '.', '-', '0x10', 'e5', '1e999'])('%s stays text', (text) => {
    expect(comparedNumber(text)).toBe(text);
  });

  test('two spellings compare equal exactly when their values are equal', () => {
    const spelling = fc.stringMatching(/^[-+]?[01]{1,3}(\.[01]{0,3})?(e-?[012])?$/);
    const property = fc.property(spelling, spelling, (a, b) => {
      expect(comparedNumber(a) === comparedNumber(b)).toBe(Number(a) === Number(b));
      expect(Number(comparedNumber(a)) === Number(a)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

test.each([
  ['STRASSE', 'straße'],
  ['ΟΔΟΣ', 'οδοσ'],
  ['Éa', 'éA'],
])('%s and %s differ only in case', (a, b) => expect(comparedCase(a)).toBe(comparedCase(b)));

describe('dates', () => {
  test.each([
    '2024-01-31',
    '2024/1/31',
    '20240131',
    '2024年1月31日',
    '31.01.2024',
    '1/31/2024',
    '1/31/24',
    '31-Jan-24',
    '31 January 2024',
    'Jan 31, 2024',
    '2024-01-31T23:59:59.5+01:00',
    '1/31/2024 1:05 PM',
  ])('%s is 31 January 2024', (text) => expect(comparedDay(text)).toBe('2024-01-31'));

  test.each(['2023-02-29', '2024/13/01', '31/31/2024', '1.2.10', '31 Jam 2024', '2024/1/366'])(
    '%s is no date',
    (text) => {
      expect(comparedDay(text)).toBe(text);
    },
  );
});
