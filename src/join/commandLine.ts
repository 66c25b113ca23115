import { findColumn, type Schema } from './columns';
import type { ColumnRef, Input, Job, Join, KeyPart } from './description';
import { both, SIDES, type Both, type Side } from './sides';
import type { Form } from './preview';

export type Shell = 'posix' | 'powershell' | 'cmd';

/**
 * cmd.exe reads the line twice, the second time in npm's .cmd shim, and then Node splits it.
 * A doubled quote keeps cmd.exe inside the quotes both times. `%` acts even there, so it stands outside, after a caret.
 */
function quoteForCmd(argument: string): string {
  if (/^[\w./:\\-]+$/.test(argument)) return argument;
  const quote = (text: string): string => `"${text.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '""')}"`;
  return argument === '' ? '""' : argument.replace(/%|[^%]+/g, (text) => (text === '%' ? '^%' : quote(text)));
}

const QUOTE: Record<Shell, (argument: string) => string> = {
  posix: (argument) => (/^[\w./:,-][\w./:=,-]*$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`),
  // PowerShell reads bare words such as 007, 1kb and a,b as values, and curly quotes as quotes.
  powershell: (argument) =>
    /^(--)?[a-z][\w-]*$/i.test(argument) ? argument : `'${argument.replace(/['‘’‚‛]/g, '$&$&')}'`,
  cmd: quoteForCmd,
};

export const quoteArgument = (argument: string, shell: Shell): string => QUOTE[shell](argument);

/** `--on` splits at `=`, and `--select` before a side's name. Windows PowerShell drops `"`, and a paste may lose the rest. */
const UNTYPEABLE = /^$|[="\p{C}\u2028\u2029]|,\s*(left|right)\.|^\s|[\s\\]$/iu;

/** A column as an option can name it: by its name, or else by a position that is no other column's name. */
export function columnArgument(columns: string[], ref: ColumnRef): ColumnRef {
  const index = findColumn(columns, ref);
  if (!UNTYPEABLE.test(ref) || index === undefined) return ref;
  let position = String(index + 1);
  while (findColumn(columns, position) !== index) position = `0${position}`;
  return position;
}

export const keyArgument = ({ left, right }: KeyPart): string => (left === right ? left : `${left}=${right}`);

export const DELIMITER_NAMES: Record<string, string> = { tab: '\t', none: '', '\\x01': '\x01' };

/** What a join that sets rows aside calls their file. */
const REJECTS_FILE = 'rejects.csv';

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

type ReadTable = Schema & { form?: Form };

/** A key's name helps to find the separator and the header. Its position does not, so what was found must be said. */
function stated(input: Input, { hasHeader, form = {} }: ReadTable): Input {
  // Lines are skipped in every part of a folder, though only the first may have titles.
  const skip = (form.parts ?? 1) === 1 && form.skip ? form.skip : input.skip;
  return { ...input, header: hasHeader, delimiter: form.delimiter, skip };
}

/** The `cogroup join` command that gives the same result. */
export function commandLine(join: Join, tables: Both<ReadTable>, shell: Shell): string {
  const inputs = both((side) => join[side]);
  const keyColumn = (side: Side, ref: ColumnRef): ColumnRef => {
    const argument = columnArgument(tables[side].columns, ref);
    if (argument !== ref) inputs[side] = stated(join[side], tables[side]);
    return argument;
  };
  const on = join.on.map((part) => both((side) => keyColumn(side, part[side])));
  const select = join.select?.map(({ side, column }) => `${side}.${columnArgument(tables[side].columns, column)}`);
  const words = [
    ...SIDES.map((side) => join[side].path.replace(/^-/, './-')),
    ...jobArguments({ ...join, on, setAside: false }),
    // Not `--rejects`, whose file would be in the way of a second run.
    ...(join.setAside ? ['--set-aside'] : []),
    ...(join.type === 'inner' ? [] : ['--type', join.type]),
    ...(join.reducers === 1 ? [] : ['--reducers', String(join.reducers)]),
    ...option('strategy', join.strategy === 'reduce-side' ? undefined : join.strategy),
    ...option('mappers', join.mappers),
    ...option('bloom-bits', join.strategy === 'bloom' ? join.bloomBits : undefined),
    ...option('salt', join.strategy === 'salted' ? join.salt : undefined),
    ...(join.order === 'key' ? [] : ['--order', join.order]),
    ...option('select', select?.join(',')),
    ...(join.indicator ? ['--indicator'] : []),
    ...(join.keepKeys ? ['--keep-keys'] : []),
    ...(join.inferTypes ? ['--infer-types'] : []),
    ...SIDES.flatMap((side) => readingArguments(side, inputs[side])),
  ];
  return ['cogroup', 'join', ...words.map((word) => quoteArgument(word, shell))].join(' ');
}
