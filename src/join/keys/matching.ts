import { comparedDay, comparedTime, type DayOrder, type DayReading } from './dates';
import type { KeyPair } from './keyPairs';
import { comparedText, NO_KEY, NULL_PART, type Cell, type Key } from './keys';
import { comparedLoosely, plainForm } from './loose';

export const MATCH_RULES = [
  'exact',
  'case',
  'loose',
  'nulls',
  'number',
  'time',
  'date',
  'date:dmy',
  'date:mdy',
  'date:dmy,dmy',
  'date:dmy,mdy',
  'date:mdy,dmy',
  'date:mdy,mdy',
] as const;
export type MatchRule = (typeof MATCH_RULES)[number];

export interface Matching {
  match?: MatchRule[];
  /** Texts that mean no key, besides the empty one and `\N`. */
  nulls?: string[];
  pairs?: KeyPair[];
}

/** Beside `time`, such a rule only gives the order of day and month. */
export const isDateRule = (rule: MatchRule): boolean => rule.startsWith('date');

export const readsDates = (rule: MatchRule): boolean => rule === 'time' || isDateRule(rule);

export const ignoresCase = (match: MatchRule[]): boolean => match.includes('case') || match.includes('loose');

/** None, one that a column may overrule, or the left and the right side's, which are fixed. */
export function statedDayOrders(match: MatchRule[] = []): DayOrder[] {
  const stated = match.findLast((rule) => rule.startsWith('date:'));
  return (stated?.slice('date:'.length).split(',') ?? []) as DayOrder[];
}

/** The same rule for a join whose sides have changed places. */
export const mirroredRule = (rule: MatchRule): MatchRule => rule.replace(/(\w+),(\w+)/, '$2,$1') as MatchRule;

/** Adds a rule, in the place of any that it contradicts. */
export function withRule(match: MatchRule[] = [], rule: MatchRule): MatchRule[] {
  const isUnit = (one: MatchRule): boolean => one === 'time' || one === 'date';
  const yields = (other: MatchRule): boolean =>
    other === rule || [isDateRule, isUnit].some((isOfKind) => isOfKind(rule) && isOfKind(other));
  return [...match.filter((other) => !yields(other)), rule];
}

/** Going through capitals makes ß equal SS, and ς equal σ. */
export const comparedCase = (text: string): string => text.toLowerCase().toUpperCase().toLowerCase().normalize('NFC');

const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?0?\d\d?))?$/i;

export const isNumber = (text: string): boolean => DECIMAL.test(text);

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

/** Turns a cell into the text that the rules for numbers, dates and case are given. */
export function textReader(match: MatchRule[] = []): (cell: Cell) => string {
  const tidied = match.includes('exact') ? (cell: Cell) => (cell === '\\N' ? NO_KEY : (cell ?? NO_KEY)) : comparedText;
  return match.includes('loose') ? (cell) => tidied(plainForm(tidied(cell))) : tidied;
}

/**
 * Turns a cell into the form in which it is held against the texts that mean no key.
 * That keeps its punctuation, so that `N/A` does not take Namibia's `NA` with it.
 */
export function wordReader(match: MatchRule[] = [], dayOrder?: DayOrder): (cell: Cell) => string {
  const stated = statedDayOrders(match);
  const reading: DayReading = { order: dayOrder ?? stated[0], isFixed: stated.length > 1 };
  const asText = textReader(match);
  const asDate = match.includes('time') ? comparedTime : comparedDay;
  const steps = [
    match.includes('number') && comparedNumber,
    match.some(readsDates) && ((text: string) => asDate(text, reading)),
    ignoresCase(match) && comparedCase,
  ].filter((step) => step !== false);
  return (cell) => steps.reduce((key, step) => step(key), asText(cell));
}

/** Turns a cell into one part of a key. `dayOrder` is that of the cell's column. */
export function partReader({ match = [], nulls = [] }: Matching, dayOrder?: DayOrder): (cell: Cell) => Key {
  const wordOf = wordReader(match, dayOrder);
  const missing = nulls.map(wordOf);
  const absent = match.includes('nulls') ? NULL_PART : NO_KEY;
  const isLoose = match.includes('loose');
  return (cell) => {
    const word = wordOf(cell);
    if (word === NO_KEY || missing.includes(word)) return absent;
    return isLoose ? comparedLoosely(word) : word;
  };
}
