import { InvalidArgumentError } from 'commander';
import { DELIMITER_NAMES } from '../../join/command/arguments';
import { SEPARATOR, SPACES, type KeyPart } from '../../join/description';
import { JOIN_TYPES, parseJoinType, type JoinType } from '../../join/joinTypes';
import { parsePair, type KeyPair } from '../../join/keys/keyPairs';
import { MATCH_RULES, withRule, type MatchRule } from '../../join/keys/matching';

export function keyParts(text: string, earlier: KeyPart[] = []): KeyPart[] {
  const [, left, right] = /^([^=]+)(?:=(.+))?$/s.exec(text) ?? [];
  if (left === undefined) throw new InvalidArgumentError('Give COLUMN or LEFTCOLUMN=RIGHTCOLUMN.');
  return [...earlier, { left, right: right ?? left }];
}

export function joinType(text: string): JoinType {
  const type = parseJoinType(text);
  if (!type) throw new InvalidArgumentError(`Choose from ${JOIN_TYPES.join(', ')}.`);
  return type;
}

export function matchRules(text: string, earlier?: MatchRule[]): MatchRule[] {
  const rule = MATCH_RULES.find((name) => name === text);
  if (!rule) throw new InvalidArgumentError(`Choose from ${MATCH_RULES.join(', ')}.`);
  return withRule(earlier, rule);
}

export function keyPairs(text: string, earlier: KeyPair[] = []): KeyPair[] {
  const pair = parsePair(text);
  if (!pair)
    throw new InvalidArgumentError('Give LEFTKEY=RIGHTKEY or PART=LEFTKEY=RIGHTKEY, with \\= for a = in a key.');
  return [...earlier, pair];
}

export const texts = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Lists that have commas add up to one. */
export const commaList = (text: string, earlier?: string): string =>
  earlier === undefined ? text : `${earlier},${text}`;

/** Of anything but the result. */
export function outputPath(text: string): string {
  if (text === '-') throw new InvalidArgumentError('Only the result goes to standard output. Give a name.');
  return text;
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `Give a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ''}.`,
    );
  };
}

export function byteCount(text: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?)([KMG])(?:i?B)?$/i.exec(text) ?? [];
  const bytes = Math.floor(Number(count) * 1024 ** ('KMG'.indexOf(unit.toUpperCase()) + 1));
  if (bytes > 0) return bytes;
  throw new InvalidArgumentError('Give a size such as 512M or 2G.');
}

export function inputDelimiter(text: string): string {
  const names: Record<string, string> = { ...DELIMITER_NAMES, '\\t': '\t' };
  if (Object.hasOwn(names, text)) return names[text]!;
  if (text !== '' && SEPARATOR.test(text)) return text;
  throw new InvalidArgumentError(`Give up to 16 characters other than a quote, or tab, or ${SPACES}.`);
}

export function outputDelimiter(text: string): string {
  if (text === 'none') throw new InvalidArgumentError('The result needs a separator.');
  const delimiter = inputDelimiter(text);
  if (delimiter.length === 1 && delimiter <= '~') return delimiter;
  throw new InvalidArgumentError('Give one ASCII character other than a quote, or tab.');
}
