import { english, type PhraseId, type Variant } from './en';
import { digits, shorten } from './format';
import { excerptLength, wordsFor } from './locale';

export type JoinType = Variant<'joinType'>;

const MOST_NAMES = 60;

const DELIMITERS = new Map<string, Variant<'delimiter'>>([
  [',', 'comma'],
  [';', 'semicolon'],
  ['\t', 'tab'],
  ['|', 'pipe'],
  [':', 'colon'],
  ['\x01', 'hive'],
  [' ', 'space'],
  ['space', 'spaces'],
  ['', 'none'],
]);

const isPhrase = (id: string): id is PhraseId => id in english;

const inQuotes = (text: string): string => wordsFor('quoted.open') + text + wordsFor('quoted.close');
export const quoted = (text: string): string => inQuotes(shorten(text));

export const listed = (between: Variant<'list'>, items: string[]): string => items.join(wordsFor(`list.${between}`));

/** The name of a usual separator. */
export function delimiterName(delimiter: string): string | undefined {
  const name = DELIMITERS.get(delimiter);
  return name && wordsFor(`delimiter.${name}`);
}

function joinTypes(types: JoinType[]): string {
  const names = types.map((type) => wordsFor(`joinType.${type}`));
  return names.length < 2 ? names.join('') : listed('last', [listed('comma', names.slice(0, -1)), ...names.slice(-1)]);
}

function names(items: string[]): string {
  const shown = items.slice(0, MOST_NAMES).map((item) => shorten(item));
  return (items.length > MOST_NAMES ? [...shown, '…'] : shown).join(', ');
}

function systemError(code: string): string {
  const id = `systemError.${code}`;
  return isPhrase(id) ? wordsFor(id) : code;
}

/** What a placeholder such as `{sheet, quoted}` takes, and how it is shown. `{file}` is short for `{file, text}`. */
export const KINDS = {
  text: (text: string) => text,
  upperCase: (text: string) => text.toUpperCase(),
  short: (text: string) => shorten(text),
  /** What another program said. */
  detail: (text: string) => shorten(text, 120),
  quoted,
  /** A record or a key in the animation. */
  excerpt: (text: string) => inQuotes(shorten(text, excerptLength())),

  number: digits,
  plural: digits,
  /** With no commas, as for a line or a hash. */
  plain: (number: number) => String(number),

  all: (items: string[]) => listed('comma', items),
  allQuoted: (items: string[]) => listed('comma', items.map(quoted)),
  either: (items: string[]) => listed('or', items),
  eitherQuoted: (items: string[]) => listed('or', items.map(quoted)),
  /** Of columns or sheets, which may be very many. */
  names,

  side: (side: Variant<'side'>) => wordsFor(`side.${side}`),
  joinType: (type: JoinType) => wordsFor(`joinType.${type}`),
  aJoin: (type: JoinType) => wordsFor(`aJoin.${type}`),
  joinTypes,
  delimiter: (delimiter: string) => delimiterName(delimiter) ?? delimiter,
  systemError,
};

export type Kind = keyof typeof KINDS;
