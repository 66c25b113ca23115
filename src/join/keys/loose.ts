// The rule `loose`. Loose.java is its copy for Hadoop, and the kernel's keyText.ts does the plainest cases itself.

/** How a CSV file tells Excel to keep leading zeros. */
const EXCEL_TEXT = /^="([^"]*)"$/;
/** Not all of NFKC, under which 10² would be 102. */
const OTHER_WIDTHS = /[\uff01-\uffee]+/g;

/** The text that a cell stands for. The rules for numbers and dates read this. */
export const plainForm = (cell: string): string =>
  cell.replace(OTHER_WIDTHS, (run) => run.normalize('NFKC')).replace(EXCEL_TEXT, '$1');

const BEYOND_ASCII = /[^\0-\x7f]/;
/** In other scripts a mark makes another letter: й, が, and the vowels of Hindi and Thai. */
const ACCENTED = /([\p{Script=Latin}\p{Script=Greek}])[\u0300-\u036f]+/gu;
const BARE: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ħ: 'h', æ: 'ae', œ: 'oe', ё: 'е', ς: 'σ' };
const WITH_BARE_FORM = new RegExp(`[${Object.keys(BARE).join('')}]`, 'g');
const DASH = /[\p{Pd}\u2212]/gu;

export function withoutAccents(caseless: string): string {
  if (!BEYOND_ASCII.test(caseless)) return caseless;
  const stripped = caseless.normalize('NFD').replace(ACCENTED, '$1').normalize('NFC');
  return stripped.replace(WITH_BARE_FORM, (letter) => BARE[letter]!);
}

/** Keys in which every character counts: 1e-5, the ledger's 5-, the fraction 1/2, the grade A- and C#. */
const TERSE = /^(?:[-+]?[\d.]+e-\d\d?|[\d.]+-|\d\/\d\d?|[a-z]{1,2}[-#])$/;
const DATE = /^(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/]\d{4}|\d\d?\/\d\d?\/\d\d)(?!\d)/;
const LONE_DIGIT = /(?<!\d)\d(?!\d)/g;
/** Any comma between digits but one that sets off thousands, or India's lakhs. */
const DECIMAL_COMMA = /(?<=\d),(?=\d)(?!(?:\d\d,){0,8}\d{3}(?!\d))|(?<=^-?0),(?=\d)/g;

const SIGN = String.raw`(?<![^ (\p{Sc}+<=>~])-(?=\p{Sc}?\.?\d)`;
const POINT = String.raw`(?<![^ (\p{Sc}+<=>~\d-])\.(?=\d)`;
/** With the accents and the letters that are typed for an apostrophe. */
const PUNCTUATION = '[\\p{P}\\p{White_Space}`´ʻʼ]';
const DROPPED_UNLESS_CAUGHT = new RegExp(`(${SIGN}|${POINT}|%)|${PUNCTUATION}`, 'gu');

/** Text whose case is folded, without its accents, punctuation and spaces. It is never left empty. */
export function comparedLoosely(caseless: string): string {
  const text = withoutAccents(caseless).replace(DASH, '-');
  if (TERSE.test(text)) return text;
  const bare = text
    // Or 1/11/2024 would be 11/1/2024.
    .replace(DATE, (date) => date.replace(LONE_DIGIT, '0$&'))
    .replace(DECIMAL_COMMA, '.')
    .replace(DROPPED_UNLESS_CAUGHT, '$1');
  return bare === '' ? text : bare;
}
