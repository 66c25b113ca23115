import { findColumn, type Schema } from './columns';
import { SIDES, type Both, type ColumnRef, type Input, type Join, type KeyPart, type Side } from './description';

export type Shell = 'posix' | 'powershell';

export function quoteArgument(argument: string, shell: Shell): string {
  if (shell === 'posix')
    return /^[\w./:,-][\w./:=,-]*$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`;
  // PowerShell reads bare words such as 007, 1kb and a,b as values, and curly quotes as quotes.
  return /^(--)?[a-z][\w-]*$/i.test(argument) ? argument : `'${argument.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

export const keyArgument = ({ left, right }: KeyPart): string => (left === right ? left : `${left}=${right}`);

export const DELIMITER_NAMES: Record<string, string> = { tab: '\t', none: '', '\\x01': '\x01' };

function readingArguments(side: Side, { header, delimiter, quote, encoding, skip }: Input): string[] {
  const delimiterName = Object.keys(DELIMITER_NAMES).find((name) => DELIMITER_NAMES[name] === delimiter) ?? delimiter;
  const values = {
    delimiter: delimiterName,
    quote: quote === undefined ? undefined : quote ? 'double' : 'none',
    encoding,
    skip,
  };
  return [
    ...(header === undefined ? [] : [`--${header ? '' : 'no-'}${side}-header`]),
    ...Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : [`--${side}-${name}`, String(value)],
    ),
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
  const on = join.on.map(({ left, right }) =>
    keyArgument({ left: safeRef('left', left), right: safeRef('right', right) }),
  );
  const select = join.select?.map(({ side, column }) => `${side}.${safeRef(side, column)}`).join(',');
  const words = [
    ...SIDES.map((side) => join[side].path.replace(/^-/, './-')),
    ...on.flatMap((part) => ['--on', part]),
    ...(join.type === 'inner' ? [] : ['--type', join.type]),
    ...(join.reducers === 1 ? [] : ['--reducers', String(join.reducers)]),
    ...(join.order === 'key' ? [] : ['--order', join.order]),
    ...(select === undefined ? [] : ['--select', select]),
    ...SIDES.flatMap((side) => readingArguments(side, inputs[side])),
  ];
  return ['cogroup', 'join', ...words.map((word) => quoteArgument(word, shell))].join(' ');
}
