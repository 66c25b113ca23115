import { stepsOf } from './chain';
import { ColumnNames } from './columnNames';
import { findColumn, resultColumns, resultHasHeader, type Schema, type SourceColumn } from './columns';
import type { ColumnRef, Input, Job, Join, KeyPart, Quoting, Step } from './description';
import { accepted, pairArgument } from './keyPairs';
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
const option = (name: string, ...values: (string | number | undefined)[]): string[] =>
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

type ReadTable = Schema & { form?: Form };

/** A key's name helps to find the separator and the header. Its position does not, so what was found must be said. */
function stated(input: Input, { hasHeader, form = {} }: ReadTable): Input {
  // Lines are skipped in every part of a folder, though only the first may have titles.
  const skip = (form.parts ?? 1) === 1 && form.skip ? form.skip : input.skip;
  return { ...input, header: hasHeader, delimiter: form.delimiter, skip };
}

/** One step's options, and its inputs as they must be read for those to name the right columns. */
function stepArguments(step: Step, tables: Both<ReadTable>): { words: string[]; inputs: Both<Input> } {
  const names = new ColumnNames(tables);
  const inputs = both((side) => step[side]);
  const keyColumn = (side: Side, ref: ColumnRef): ColumnRef => {
    const index = findColumn(tables[side].columns, ref);
    if (index !== undefined && names.fitting(ref, side).length > 1) return qualified(names, { side, index });
    const argument = columnArgument(tables[side].columns, ref);
    if (argument !== ref) inputs[side] = stated(step[side], tables[side]);
    return argument;
  };
  const on = step.on.map((part) => ({ ...part, ...both((side) => keyColumn(side, part[side])) }));
  const words = [
    ...jobArguments({ ...step, on, setAside: false }),
    ...(step.diff || step.type === 'inner' ? [] : ['--type', step.type]),
    ...option('ignore', ...(step.diff?.ignore ?? []).map((ref) => columnArgument(tables.left.columns, ref))),
    ...option('strategy', step.strategy === 'reduce-side' ? undefined : step.strategy),
  ];
  return { words, inputs };
}

function qualified(names: ColumnNames, column: SourceColumn): string {
  const { origin } = names.named(column);
  const input = names.inputs.length === 2 ? column.side : names.label(origin.input);
  return `${input}.${columnArgument(names.inputs[origin.input]!.columns, names.ownName(origin))}`;
}

function selectArgument({ select, ...options }: Join, tables: Both<Schema>): string | undefined {
  if (!select) return undefined;
  const names = new ColumnNames(tables);
  const chosen = select.flatMap(({ side, column, as }) => {
    const index = findColumn(tables[side].columns, column);
    return index === undefined ? [] : { ...names.named({ side, index }), as };
  });
  if (chosen.length < select.length) return select.map(({ side, column }) => `${side}.${column}`).join(',');
  const keyed = { tables, keyColumns: { left: [], right: [] } };
  const wanted = resultColumns(keyed, { ...options, select, type: 'inner' });
  const given = resultHasHeader(keyed, { select }) ? names.resultNames(chosen) : [];
  const items = chosen.map((column, n) => {
    const { name } = wanted[n]!;
    if (column.as === undefined && (given[n] ?? name) === name) return qualified(names, column);
    return `${qualified(names, column)} as ${/^\s|[,"]|\sas\s|\s$/i.test(name) ? `"${name.replaceAll('"', '""')}"` : name}`;
  });
  return items.join(',');
}

const pathArgument = ({ path }: Input): string => path.replace(/^-/, './-');

/** The `cogroup` command that gives the same result. `tables` are the last step's. */
export function commandLine(join: Join, tables: Both<ReadTable>, shell: Shell): string {
  const tablesOf = (last: Both<Schema>): Both<Schema>[] =>
    last.left.joined ? [...tablesOf(last.left.joined.tables), last] : [last];
  const [steps, allTables] = [stepsOf(join), tablesOf(tables)];
  const [first, ...later] = steps.map((step, n) => stepArguments(step, allTables[n]!));
  const uses = (wanted: Step['strategy']): boolean => steps.some(({ strategy }) => strategy === wanted);
  const words = [
    ...SIDES.map((side) => pathArgument(first!.inputs[side])),
    ...first!.words,
    ...SIDES.flatMap((side) => readingArguments(side, first!.inputs[side])),
    ...later.flatMap(({ words, inputs: { right } }) => [
      '--then',
      pathArgument(right),
      ...words,
      ...readingArguments('right', right),
    ]),
    // Not `--rejects`, whose file would be in the way of a second run.
    ...(join.setAside ? ['--set-aside'] : []),
    ...(join.reducers === 1 ? [] : ['--reducers', String(join.reducers)]),
    ...option('mappers', join.mappers),
    ...option('bloom-bits', uses('bloom') ? join.bloomBits : undefined),
    ...option('salt', uses('salted') ? join.salt : undefined),
    ...(join.order === 'key' ? [] : ['--order', join.order]),
    ...option('select', selectArgument(join, tables)),
    ...(join.indicator ? ['--indicator'] : []),
    ...(join.keepKeys ? ['--keep-keys'] : []),
    ...(join.inferTypes ? ['--infer-types'] : []),
  ];
  return ['cogroup', join.diff ? 'diff' : 'join', ...words.map((word) => quoteArgument(word, shell))].join(' ');
}
