// The order that people expect of cells: numbers by value, then text whatever its case and accents, then empty cells.
import { keyParts, type Cell, type Key } from '../keys/keys';

const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,4}))?$/i;
const ASCII = /^[\0-\x7f]*$/;
/** Each kind of cell starts with its own character. */
const KIND = { negative: '1', zero: '2', positive: '3', text: '4' };
const [FIRST, LAST] = ['', '~'];
/** Keeps every exponent that a cell can have positive, and nine digits long. */
const BIAS = 500_000_000;

export const compareSortKeys = (a: string, b: string, descending = false): number =>
  a === b ? 0 : a < b !== descending ? -1 : 1;

/** Text that sorts as the cell should. An empty cell comes last in either direction. */
export function sortKeyOf(cell: Cell, descending = false): string {
  const text = cell?.trim() ?? '';
  if (text === '' || text === '\\N') return descending ? FIRST : LAST;
  const number = NUMBER.exec(text);
  if (number) return numberKey(number);
  const lower = text.toLowerCase();
  return KIND.text + (ASCII.test(lower) ? lower : lower.normalize('NFD').replace(/[\u0300-\u036f]/g, ''));
}

export const sortKeyOfGroup = (key: Key, partCount: number): string =>
  keyParts(key, partCount)
    .map((part) => sortKeyOf(part))
    .join('\0');

/** By its digits, since long ids differ in more places than a double has. */
function numberKey([, sign, whole = '', fraction = '', exponent = '0']: RegExpExecArray): string {
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return KIND.zero;
  let end = all.length;
  while (all[end - 1] === '0') end--;
  const digits = all.slice(first, end);
  const magnitude = whole.length - first + Number(exponent);
  if (sign !== '-') return `${KIND.positive}${BIAS + magnitude}${digits}`;
  return `${KIND.negative}${BIAS - magnitude}${digits.replace(/\d/g, (digit) => String(9 - Number(digit)))}${LAST}`;
}
