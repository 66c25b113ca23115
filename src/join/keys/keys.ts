import { t } from '../../messages';

/** `null` is a NULL, which is not empty text. */
export type Cell = string | null;

/**
 * A key as it is compared. Its UTF-8 bytes are what the engine hashes and sorts.
 * The parts of a composite key are separated by U+0000.
 */
export type Key = string;
export const NO_KEY: Key = '';
/** Under the rule `nulls`, a part with no key. No other part can be this, since the text `\N` is no key. */
export const NULL_PART: Key = '\\N';

export const isKey = (part: Key): boolean => part !== NO_KEY && part !== NULL_PART;

const PADDING = /\p{White_Space}/u;
/** The soft hyphen, spaces of no width, invisible operators and marks of direction. Joiners change how text looks. */
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]/g;
const PLAIN = /^[!-~](?:[ -~]*[!-~])?$/;

/** A key loses such a character at its ends. */
export const isPadding = (character: string): boolean => PADDING.test(character);

/** A key loses such a character anywhere. */
export const isInvisible = (character: string): boolean => character.search(INVISIBLE) === 0;

// A regular expression anchored at the end takes quadratic time on a long run of inner spaces.
function trimPadding(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isPadding(text[start]!)) start++;
  while (end > start && isPadding(text[end - 1]!)) end--;
  return text.slice(start, end);
}

/** One part of a key: text that looks the same compares the same. */
export function comparedText(cell: Cell): Key {
  if (cell === null) return NO_KEY;
  const text = PLAIN.test(cell) ? cell : trimPadding(cell.replace(INVISIBLE, '')).normalize('NFC');
  return text === '\\N' ? NO_KEY : text;
}

// U+0001 escapes the separator and itself, in a way that keeps the sort order.
export const escapePart = (part: string): string => part.replaceAll('\x01', '\x01\x02').replaceAll('\0', '\x01\x01');
const unescapePart = (part: string): string =>
  part.replace(/\x01[\x01\x02]/g, (escape) => (escape === '\x01\x01' ? '\0' : '\x01'));

export function keyFromParts(parts: Key[]): Key {
  if (parts.includes(NO_KEY)) return NO_KEY;
  return parts.length === 1 ? parts[0]! : parts.map(escapePart).join('\0');
}

export function keyParts(key: Key, partCount: number): string[] {
  return partCount === 1 ? [key] : key.split('\0').map(unescapePart);
}

/** A key as people read it. A join that only compares has one group, whose key has no parts. */
export const keyLabel = (key: Key, partCount: number): string =>
  partCount === 0
    ? t('oneGroup')
    : keyParts(key, partCount)
        .map((part) => (part === NULL_PART ? '(NULL)' : part))
        .join(' · ');

/** Hadoop's `Text.hashCode()`: 32-bit arithmetic over signed bytes. */
export function hashKey(bytes: Uint8Array, start: number, end: number): number {
  let hash = 1;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + ((bytes[at]! << 24) >> 24)) | 0;
  return hash;
}

export const withoutSign = (hash: number): number => hash & 0x7fffffff;

/** Hadoop's `HashPartitioner`. */
export const reducerFor = (hash: number, reducers: number): number => withoutSign(hash) % reducers;
