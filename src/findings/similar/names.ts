// Which keys are names. In a number, a date or a code, one character's difference means another thing.
import { plainForm, withoutAccents } from '../../join/keys/loose';
import { comparedCase } from '../../join/keys/matching';

export interface Name {
  /** Without case or accents. */
  words: string[];
  /** The words run together. */
  letters: string;
  /** What two names must share to the letter, as in Route 66, Group B and Henry VIII. */
  numbers: string;
}

/** Longer text is prose. */
const LONGEST_NAME = 120;
const FEWEST_LETTERS = 4;
const HAN = /\p{Script=Han}/u;
const WORD = /[\p{L}\p{M}]+/gu;
const ORDINAL = /^(?:[a-z]|(?=[ivx]{2})x{0,3}(?:ix|iv|v?i{0,3}))$/;
const HAN_ORDINAL = /第[一二三四五六七八九十百]+/g;
const FILLERS = new Set(['the', 'of', 'and']);

/** A Chinese character says about as much as a short word. */
export const isHan = (text: string): boolean => HAN.test(text);

export const hasWords = (key: string): boolean =>
  key.split(' ').some((token) => /\p{L}/u.test(token) && !/\d/.test(token));

export function nameOf(key: string): Name | undefined {
  if (key.length > LONGEST_NAME) return undefined;
  const text = withoutAccents(comparedCase(plainForm(key))).replace(/['’]/g, '');
  const numbers: string[] = text.match(HAN_ORDINAL) ?? [];
  const words: string[] = [];
  for (const token of text.split(/\s+/)) {
    if (/\p{N}/u.test(token)) numbers.push(token.replace(/[(),]/g, ''));
    else words.push(...(token.match(WORD) ?? []).filter((word) => !FILLERS.has(word)));
  }
  if (words.length > 1 && ORDINAL.test(words.at(-1)!) && !text.endsWith('.')) numbers.push(words.pop()!);
  const letters = words.join('');
  const isName = letters.length >= (isHan(letters) ? 2 : FEWEST_LETTERS);
  return isName ? { words, letters, numbers: numbers.join(' ') } : undefined;
}

/** Fewer could be of one length by chance. */
const KEYS_TO_SHOW_A_PATTERN = 6;
const LONGEST_TICKER = 5;
const LONGEST_CODE = 8;

/** Codes made of letters are short and have no spaces. They are all of one length, or all a few capitals. */
export function areCodes(keys: string[]): boolean {
  if (!keys.every((key) => key.length <= LONGEST_CODE && /^[\w.-]+$/.test(key))) return false;
  if (keys.every((key) => key.length <= LONGEST_TICKER && key === key.toUpperCase())) return true;
  const isOneCase = (key: string): boolean => key === key.toUpperCase() || key === key.toLowerCase();
  const isEnough = keys.length >= KEYS_TO_SHOW_A_PATTERN || keys.every((key) => key === key.toUpperCase());
  return isEnough && keys.every((key) => key.length === keys[0]!.length && isOneCase(key));
}
