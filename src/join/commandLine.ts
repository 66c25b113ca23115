import { findColumn, type Schema } from './columns';
import {
  SIDES,
  type Both,
  type ColumnRef,
  type Input,
  type Job,
  type Join,
  type KeyPart,
  type Side,
} from './description';

export type Shell = 'posix' | 'powershell';

export function quoteArgument(argument: string, shell: Shell): string {
  if (shell === 'posix')
    return /^[\w./:,-][\w./:=,-]*$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`;
  // PowerShell reads bare words such as 007, 1kb and a,b as values, and curly quotes as quotes.
  return /^(--)?[a-z][\w-]*$/i.test(argument) ? argument : `'${argument.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

export const keyArgument = ({ left, right }: KeyPart): string => (left === right ? left : `${left}=${right}`);

export const DELIMITER_NAMES: Record<string, string> = { tab: '\t', none: '', '\\x01': '\x01' };

/** What a join that sets rows aside calls their file. */
export const REJECTS_FILE = 'rejects.csv';

/** An option once for each of its values. */
const option = (name: string, ...values: (string | number | undefined)[]): string[] =>
  values.flatMap((value) => (value === undefined ? [] : [`--${name}`, String(value)]));

export function readingArguments(side: Side, input: Omit<Input, 'path'>): string[] {
  const { header, delimiter, quote, encoding, skip, sheet } = input;
  const delimiterName = Object.keys(DELIMITER_NAMES).find((name) => DELIMITER_NAMES[name] === delimiter) ?? delimiter;
  return [
    ...(header === undefined ? [] : [`--${header ? '' : 'no-'}${side}-header`]),
    ...option(`${side}-delimiter`, delimiterName),
    ...option(`${side}-quote`, quote === undefined ? undefined : quote ? 'double' : 'none'),
    ...option(`${side}-encoding`, encoding),
    ...option(`${side}-skip`, skip),
    ...option(`${side}-sheet`, sheet),
  ];
}

export function jobArguments({ on = [], match = [], nulls = [], expect, setAside }: Partial<Job>): string[] {
  return [
    ...option('on', ...on.map(keyArgument)),
    ...option('match', ...match),
    // Empty text is no key anyway, and PowerShell would drop the argument.
    ...option('null', ...nulls.filter((text) => text !== '')),
    ...option('expect', expect),
    ...option('rejects', setAside ? REJECTS_FILE : undefined),
  ];
}

/** The `cogroup join` command that gives the same result. */
export function commandLine(join: Join, tables: Both<Schema>, shell: Shell): string {
  const inputs = { left: { ...join.left }, right: { ...join.right } };
  // A name that the options' own syntax would split goes by position, which says nothing of a header.
  const safeRef = (side: Side, ref: ColumnRef): ColumnRef => {
    const index = findColumn(tables[side].columns, ref);
    if (!/[=,"\r\n]/.test(ref) || index === undefined) return ref;
    inputs[side].header = tables[side].hasHeader;
    return String(index + 1);
  };
  const on = join.on.map(({ left, right }) => ({ left: safeRef('left', left), right: safeRef('right', right) }));
  const select = join.select?.map(({ side, column }) => `${side}.${safeRef(side, column)}`).join(',');
  const words = [
    ...SIDES.map((side) => join[side].path.replace(/^-/, './-')),
    ...jobArguments({ ...join, on }),
    ...(join.type === 'inner' ? [] : ['--type', join.type]),
    ...(join.reducers === 1 ? [] : ['--reducers', String(join.reducers)]),
    ...(join.order === 'key' ? [] : ['--order', join.order]),
    ...option('select', select),
    ...(join.indicator ? ['--indicator'] : []),
    ...(join.keepKeys ? ['--keep-keys'] : []),
    ...SIDES.flatMap((side) => readingArguments(side, inputs[side])),
  ];
  return ['cogroup', 'join', ...words.map((word) => quoteArgument(word, shell))].join(' ');
}
