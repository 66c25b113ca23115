// The parts of a join as options of the command.
import { findColumn } from '../columns/columns';
import type { ColumnRef, Input, Job, KeyPart, Quoting } from '../description';
import { accepted, pairArgument } from '../keys/keyPairs';
import type { Side } from '../sides';

/** `--on` splits at `=`, and `--select` has a syntax of its own. Windows PowerShell drops `"`, and a paste may lose the rest. */
const UNTYPEABLE = /^\*?$|[="\p{C}\u2028\u2029]|,\s*(left|right)\.|^\s|[\s\\]$/iu;

/** A column as an option can name it: by its name, or else by a position that is no other column's name. */
export function columnArgument(columns: string[], ref: ColumnRef): ColumnRef {
  const index = findColumn(columns, ref);
  if (!UNTYPEABLE.test(ref) || index === undefined) return ref;
  let position = String(index + 1);
  while (findColumn(columns, position) !== index) position = `0${position}`;
  return position;
}

export const keyArgument = ({ left, right, sign }: KeyPart): string =>
  left === right && !sign ? left : `${left}${sign ?? '='}${right}`;

export const DELIMITER_NAMES: Record<string, string> = { tab: '\t', none: '', '\\x01': '\x01' };

export const QUOTINGS = { double: true, backslash: 'backslash', none: false } as const;
export type QuotingName = keyof typeof QUOTINGS;
export const quotingName = (quote: Quoting): QuotingName => (quote === true ? 'double' : quote || 'none');

/** What a join that sets rows aside calls their file. */
const REJECTS_FILE = 'rejects.csv';

/** An option once for each of its values. */
export const option = (name: string, ...values: (string | number | undefined)[]): string[] =>
  values.flatMap((value) => (value === undefined ? [] : [`--${name}`, String(value)]));

export function readingArguments(side: Side, input: Omit<Input, 'path'>): string[] {
  const { header, delimiter, quote, encoding, skip, sheet, table, flatten } = input;
  const delimiterName = Object.keys(DELIMITER_NAMES).find((name) => DELIMITER_NAMES[name] === delimiter) ?? delimiter;
  return [
    ...(header === undefined ? [] : [`--${header ? '' : 'no-'}${side}-header`]),
    ...option(`${side}-delimiter`, delimiterName),
    ...option(`${side}-quote`, quote === undefined ? undefined : quotingName(quote)),
    ...option(`${side}-encoding`, encoding),
    ...option(`${side}-skip`, skip),
    ...option(`${side}-sheet`, sheet),
    ...option(`${side}-table`, table),
    ...(flatten ? [`--${side}-flatten`] : []),
  ];
}

export function jobArguments({ on = [], match = [], nulls = [], pairs, expect, setAside }: Partial<Job>): string[] {
  return [
    ...option('on', ...on.map(keyArgument)),
    ...(on.some(({ closest }) => closest) ? ['--closest'] : []),
    ...option('match', ...match),
    // Empty text is no key anyway, and PowerShell would drop the argument.
    ...option('null', ...nulls.filter((text) => text !== '')),
    ...option('pair', ...accepted(pairs).map(pairArgument)),
    ...option('expect', expect),
    ...option('rejects', setAside ? REJECTS_FILE : undefined),
  ];
}
