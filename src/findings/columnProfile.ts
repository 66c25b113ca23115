import { comparedText, keyFromParts, NO_KEY, type Key } from '../join/keys';
import type { Table } from '../tables/table';

/** What a table's sample says of one column, or of several taken as one key. */
export interface Profile {
  columns: number[];
  /** The key of each sampled row. */
  keys: Key[];
  counts: Map<Key, number>;
  /** The share of rows that have a value of their own. */
  uniqueness: number;
  /** It counts 1, 2, 3, …, as a row number or a surrogate key does. */
  isCounter: boolean;
  /** How much of its range its whole numbers fill: the chance that an unrelated number is among them. */
  density: number;
}

export function profile({ sample }: Table, columns: number[]): Profile {
  const keys = sample.map((row) => keyFromParts(columns.map((column) => comparedText(row[column] ?? null))));
  const values = keys.filter((key) => key !== NO_KEY);
  const counts = new Map<Key, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const numbers = [...counts.keys()].map(Number).filter(Number.isInteger);
  numbers.sort((a, b) => a - b);
  const span = numbers.length === counts.size ? numbers.at(-1)! - numbers[0]! + 1 : Infinity;
  return {
    columns,
    keys,
    counts,
    uniqueness: counts.size / Math.max(1, sample.length),
    isCounter: values.length > 1 && values.every((value, row) => Number(value) === Number(values[0]) + row),
    density: counts.size > 0 ? counts.size / span : 0,
  };
}
