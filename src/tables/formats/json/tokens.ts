// JSON's grammar, on bytes. Each function takes the place where something starts and returns where it ends.
// The bytes must end in a NUL, which fits nowhere in JSON and so stops every loop.
import { LIMITS } from '../../../join/limits';

const code = (character: string): number => character.charCodeAt(0);
export const QUOTE = code('"');
export const COMMA = code(',');
export const COLON = code(':');
export const OPEN_OBJECT = code('{');
export const CLOSE_OBJECT = code('}');
export const OPEN_ARRAY = code('[');
export const CLOSE_ARRAY = code(']');
export const LINE_FEED = code('\n');
export const BACKSLASH = code('\\');
const [SPACE, TAB, RETURN] = [code(' '), code('\t'), code('\r')];
const [MINUS, PLUS, POINT, ZERO, NINE] = [code('-'), code('+'), code('.'), code('0'), code('9')];
const [TRUE, FALSE, NULL] = [Buffer.from('true'), Buffer.from('false'), Buffer.from('null')];
const ESCAPES = Buffer.from('"\\/bfnrt');
const HEX_DIGITS = Buffer.from('0123456789abcdefABCDEF');

export type ValueKind = 'string' | 'number' | 'boolean' | 'null' | 'nested';

/** `at` is the first byte that cannot be, and `from` the start of the token that it spoils. */
export class JsonFault extends Error {
  constructor(
    readonly at: number,
    readonly from = at,
    readonly isTooDeep = false,
  ) {
    super('Not JSON');
  }
}

/** Of a value that starts with this byte. */
export function kindOf(first: number): ValueKind {
  if (first === QUOTE) return 'string';
  if (first <= NINE) return 'number';
  if (first === OPEN_OBJECT || first === OPEN_ARRAY) return 'nested';
  return first === NULL[0] ? 'null' : 'boolean';
}

export const isSpace = (byte: number): boolean =>
  byte <= SPACE && (byte === SPACE || byte === LINE_FEED || byte === RETURN || byte === TAB);

export function skipSpace(bytes: Buffer, start: number): number {
  let at = start;
  while (isSpace(bytes[at]!)) at++;
  return at;
}

/** Passes a mark and the space around it. */
export function skipMark(bytes: Buffer, start: number, mark: number): number {
  const at = skipSpace(bytes, start);
  if (bytes[at] !== mark) throw new JsonFault(at);
  return skipSpace(bytes, at + 1);
}

export function skipString(bytes: Buffer, start: number): number {
  if (bytes[start] !== QUOTE) throw new JsonFault(start);
  for (let at = start + 1; ; at++) {
    const byte = bytes[at]!;
    if (byte === QUOTE) return at + 1;
    if (byte === BACKSLASH) at = lastOfEscape(bytes, at);
    else if (byte < SPACE) throw new JsonFault(at, start);
  }
}

function lastOfEscape(bytes: Buffer, start: number): number {
  if (ESCAPES.includes(bytes[start + 1]!)) return start + 1;
  if (bytes[start + 1] !== code('u')) throw new JsonFault(start + 1, start);
  for (let at = start + 2; at < start + 6; at++) if (!HEX_DIGITS.includes(bytes[at]!)) throw new JsonFault(at, start);
  return start + 5;
}

function skipDigits(bytes: Buffer, start: number, number: number): number {
  let at = start;
  while (bytes[at]! >= ZERO && bytes[at]! <= NINE) at++;
  if (at === start) throw new JsonFault(at, number);
  return at;
}

function skipNumber(bytes: Buffer, start: number): number {
  let at = bytes[start] === MINUS ? start + 1 : start;
  at = bytes[at] === ZERO ? at + 1 : skipDigits(bytes, at, start);
  if (bytes[at] === POINT) at = skipDigits(bytes, at + 1, start);
  if (bytes[at] !== code('e') && bytes[at] !== code('E')) return at;
  return skipDigits(bytes, bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1, start);
}

function skipWord(bytes: Buffer, start: number, word: Buffer): number {
  for (let at = 0; at < word.length; at++) if (bytes[start + at] !== word[at]) throw new JsonFault(start + at, start);
  return start + word.length;
}

/** `depth` counts the arrays and objects around it. */
export function skipValue(bytes: Buffer, start: number, depth: number): number {
  const first = bytes[start]!;
  if (first === QUOTE) return skipString(bytes, start);
  if (first <= NINE) return skipNumber(bytes, start);
  if (first === OPEN_OBJECT) return skipNested(bytes, start, depth, CLOSE_OBJECT);
  if (first === OPEN_ARRAY) return skipNested(bytes, start, depth, CLOSE_ARRAY);
  return skipWord(bytes, start, first === TRUE[0] ? TRUE : first === FALSE[0] ? FALSE : NULL);
}

function skipNested(bytes: Buffer, start: number, depth: number, close: number): number {
  if (depth === LIMITS.jsonDepth) throw new JsonFault(start, start, true);
  let at = skipSpace(bytes, start + 1);
  if (bytes[at] === close) return at + 1;
  for (;;) {
    if (close === CLOSE_OBJECT) at = skipMark(bytes, skipString(bytes, at), COLON);
    at = skipSpace(bytes, skipValue(bytes, at, depth + 1));
    if (bytes[at] === close) return at + 1;
    at = skipMark(bytes, at, COMMA);
  }
}

export function hasEscape(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (bytes[at] === BACKSLASH) return true;
  return false;
}

const STRING_OR_SPACE = /("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g;

/** A value as a cell. It comes from the source text, since parsing would round numbers and reorder fields. */
export function cellAt(bytes: Buffer, start: number, end: number): string | null {
  const kind = kindOf(bytes[start]!);
  if (kind === 'null') return null;
  if (kind === 'string' && !hasEscape(bytes, start, end)) return bytes.toString('utf8', start + 1, end - 1);
  const text = bytes.toString('utf8', start, end);
  if (kind === 'string') return JSON.parse(text) as string;
  return /\s/.test(text) ? text.replace(STRING_OR_SPACE, '$1') : text;
}
