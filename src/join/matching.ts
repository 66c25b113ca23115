import { comparedDay, type DayOrder } from './dates';
import type { Job } from './description';
import { comparedText, NO_KEY, type Cell, type Key } from './keys';

export const MATCH_RULES = ['exact', 'case', 'number', 'date', 'date:dmy', 'date:mdy'] as const;
export type MatchRule = (typeof MATCH_RULES)[number];

export type Matching = Pick<Job, 'match' | 'nulls'>;

export const isDateRule = (rule: MatchRule): boolean => rule.startsWith('date');

export function statedDayOrder(match: MatchRule[] = []): DayOrder | undefined {
  return match.findLast((rule) => rule.startsWith('date:'))?.slice('date:'.length) as DayOrder | undefined;
}

/** Adds a rule. One for dates takes the place of any other for dates. */
export function withRule(match: MatchRule[] = [], rule: MatchRule): MatchRule[] {
  return [...match.filter((other) => other !== rule && !(isDateRule(rule) && isDateRule(other))), rule];
}

/** Going through capitals makes ß equal SS, and ς equal σ. */
export const comparedCase = (text: string): string => text.toLowerCase().toUpperCase().toLowerCase().normalize('NFC');

const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?0?\d\d?))?$/i;

/** A decimal number in its shortest plain spelling, and any other text as it is. It only moves digits. */
export function comparedNumber(text: string): string {
  const [, sign, whole, fraction = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return text;
  const all = whole + fraction;
  const start = all.search(/[1-9]/);
  if (start < 0) return '0';
  let end = all.length;
  while (all[end - 1] === '0') end--;

  const digits = all.slice(start, end);
  const point = whole.length - start + Number(exponent);
  const before = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const after = point > 0 ? digits.slice(point) : '0'.repeat(-point) + digits;
  return `${sign === '-' ? '-' : ''}${before}${after && '.'}${after}`;
}

/** Turns a cell into one part of a key. `dayOrder` is that of the cell's column. */
export function partReader({ match = [], nulls = [] }: Matching, dayOrder?: DayOrder): (cell: Cell) => Key {
  const asText = match.includes('exact') ? (cell: Cell) => cell ?? NO_KEY : comparedText;
  const missing = new Set(['\\N', ...nulls].map(asText));
  const steps = [
    match.includes('number') && comparedNumber,
    match.some(isDateRule) && ((text: string) => comparedDay(text, dayOrder ?? statedDayOrder(match))),
    match.includes('case') && comparedCase,
  ].filter((step) => step !== false);
  return (cell) => {
    const text = asText(cell);
    return missing.has(text) ? NO_KEY : steps.reduce((key, step) => step(key), text);
  };
}
