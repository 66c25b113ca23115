import { stepsOf } from '../chain';
import { ColumnNames } from '../columns/columnNames';
import {
  findColumn,
  isPosition,
  resultColumns,
  resultHasHeader,
  type Schema,
  type SourceColumn,
} from '../columns/columns';
import type { ColumnRef, Input, Join, Step } from '../description';
import type { Form } from '../inputs/preview';
import { both, SIDES, type Both, type Side } from '../sides';
import { columnArgument, jobArguments, option, readingArguments } from './arguments';
import { quoteArgument, type Shell } from './shells';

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
    const argument = keyColumnArgument(names, side, ref);
    if (argument !== ref && isPosition(argument)) inputs[side] = stated(step[side], tables[side]);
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

/** A key's column as `--on` takes it. A name that two inputs have needs its input's too. */
export function keyColumnArgument(names: ColumnNames, side: Side, ref: ColumnRef): ColumnRef {
  const { columns } = names.tables[side];
  const index = findColumn(columns, ref);
  const isShared = index !== undefined && names.fitting(ref, side).length > 1;
  return isShared ? qualified(names, { side, index }) : columnArgument(columns, ref);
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
