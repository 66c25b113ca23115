import { readDay } from '../../join/keys/dates';
import { keyFromParts, NO_KEY, type Key } from '../../join/keys/keys';
import { comparedNumber, partReader } from '../../join/keys/matching';
import type { Table } from '../../tables/table';
import type { Reading } from './hashKeys';

/** How a table's first rows are spelt is judged from this many. */
const SPELLING_ROWS = 1000;

/** What a table's first rows say of one column, or of several taken as one key. */
export interface Profile {
  /** It counts 1, 2, 3, …, as a row number or a surrogate key does. */
  isCounter: boolean;
  /** Where all its values are whole numbers. */
  range?: { least: number; span: number };
}

/** The key of each of a table's first rows. */
export function firstKeys({ sample }: Table, parts: Reading[], rows = sample.length): Key[] {
  const readers = parts.map(({ rule }) => partReader({ match: rule && [rule] }));
  return sample
    .slice(0, rows)
    .map((row) => keyFromParts(parts.map(({ column }, n) => readers[n]!(row[column] ?? null))));
}

const firstValues = (table: Table, parts: Reading[], rows?: number): Key[] =>
  firstKeys(table, parts, rows).filter((key) => key !== NO_KEY);

export function profile(table: Table, parts: Reading[]): Profile {
  const wholeNumbers = (rows?: number): number[] | undefined => {
    const values = firstValues(table, parts, rows).map(Number);
    return values.every(Number.isInteger) ? values : undefined;
  };
  const numbers = wholeNumbers(SPELLING_ROWS) && wholeNumbers();
  if (!numbers?.length) return { isCounter: false };
  const least = numbers.reduce((a, b) => Math.min(a, b));
  const most = numbers.reduce((a, b) => Math.max(a, b));
  return {
    isCounter: numbers.length > 1 && numbers.every((value, row) => value === least + row),
    range: { least, span: most - least + 1 },
  };
}

/** A column as text, and under a rule if it holds ids such as 007 or 7.0, or times that may meet a timestamp. */
export function readingsOf(table: Table, column: number, hasTimestamps: boolean): Reading[] {
  const values = firstValues(table, [{ column }], SPELLING_ROWS);
  const isSpeltOut = values.some((value) => comparedNumber(value) !== value);
  if (isSpeltOut && values.every((value) => /^-?\d+$/.test(comparedNumber(value)))) {
    return [{ column }, { column, rule: 'number' }];
  }
  const isTime =
    hasTimestamps && values.length > 0 && values.every((value) => readDay(value).dmy ?? readDay(value).mdy);
  return isTime ? [{ column }, { column, rule: 'time' }] : [{ column }];
}
