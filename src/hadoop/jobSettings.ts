import { resultColumns, type ResultColumn } from '../join/columns/columns';
import type { DayOrder } from '../join/keys/dates';
import { uniqueSides } from '../join/description';
import { both, opposite, SIDES, type Both, type Side } from '../join/sides';
import { checkPairs, keyingOf, type KeyColumn } from '../join/keys/keying';
import { isDateRule, statedDayOrders } from '../join/keys/matching';
import { filteredSide, saltCount, strategyOf } from '../join/strategies/strategies';
import type { TextLayout } from '../tables/table';
import type { HadoopStep } from './chain';
import { javaCharset } from './charsets';

/** An input as the mappers find it. */
export interface JobInput {
  path: string;
  layout: TextLayout;
  /** For each part of the key, when dates are matched. */
  dayOrders: (DayOrder | undefined)[];
  /** Only the start of the input has been seen. */
  isSampled: boolean;
}

export interface JobPlan extends HadoopStep {
  inputs: Both<JobInput>;
  delimiter: string;
  /** The result is read back as an imported table, so its NULLs must survive. */
  marksNulls?: boolean;
}

type Value = string | number | boolean | undefined;

/** The text of `join.properties`, which `Settings.java` reads. Columns count from 1. */
export function jobSettings(plan: JobPlan): string {
  const { join, tables, delimiter, marksNulls } = plan;
  checkPairs(plan, join);
  const key = keyingOf(plan, join).left;
  const lines = [
    '# The join',
    ...setting('type', join.type),
    '# The strategy is reduce-side, map-side, bloom or salted.',
    ...setting('strategy', strategyOf(join)),
    ...setting('reducers', join.reducers),
    ...setting('mappers', join.mappers),
    '# For bloom: the input that the filter tests, and its size. For salted: how many reducers share a hot key.',
    ...setting('filtered', filteredSide(both((side) => tables[side].bytes))),
    ...setting('bloomBits', join.bloomBits),
    ...setting('salt', saltCount(join.reducers, join.salt)),
    '',
    '# The key',
    ...list('match', key.map(rulesOf)),
    ...list('null', join.nulls),
    ...key.flatMap(aliasSettings),
    ...SIDES.flatMap((side) => [
      '',
      `# The ${side} input`,
      ...inputSettings(plan, side).map((line) => `${side}.${line}`),
    ]),
    '',
    '# The result',
    ...setting('result.delimiter', delimiter),
    ...setting('result.markedNulls', marksNulls),
    ...list('result.column', resultColumns(plan, join).map(columnSource)),
  ];
  return `${lines.join('\n')}\n`;
}

/** The order of day and month is a setting of each input. */
const rulesOf = ({ matching: { match = [] } }: KeyColumn): string =>
  match.map((rule) => (isDateRule(rule) ? 'date' : rule)).join(' ');

/** Each alias, as it is compared, and the key that it stands for. */
const aliasSettings = ({ aliases = [] }: KeyColumn, part: number): string[] =>
  aliases.flatMap(([from, to], n) => [
    ...setting(`alias.${part + 1}.${n + 1}`, from),
    ...setting(`aliasOf.${part + 1}.${n + 1}`, to),
  ]);

function inputSettings({ join, inputs, tables, keyColumns }: JobPlan, side: Side): string[] {
  const { path, layout, dayOrders, isSampled } = inputs[side];
  const { dialect, shape, isQuotingInDoubt, encoding, skip, header, isOneRecordPerLine } = layout;
  return [
    ...setting('path', path),
    ...setting('width', tables[side].columns.length),
    ...list(
      'key',
      keyColumns[side].map((index) => index + 1),
    ),
    ...setting('unique', uniqueSides(join.expect).includes(side)),
    ...list('dayOrder', dayOrders),
    ...setting('dayOrderIsFixed', statedDayOrders(join.match).length > 1),
    ...setting('dayOrderIsFromSample', isSampled && dayOrders.length > 0),
    ...setting('encoding', javaCharset(encoding, tables[side].name)),
    ...setting('delimiter', dialect.delimiter),
    ...setting('quotes', dialect.quote),
    ...setting('quotingInDoubt', isQuotingInDoubt && dialect.quote),
    ...setting('spareCells', shape?.spareCells),
    ...setting('emptyLastCells', shape && !shape.dropsOverhang),
    ...setting('spaceAfterDelimiter', dialect.spaced),
    ...setting('markedNulls', dialect.marksNulls),
    ...setting('oneRecordPerLine', isOneRecordPerLine),
    ...setting('skip', skip),
    ...setting('linesAboveHeader', header?.linesAbove),
    ...setting('titles', header?.titles),
    ...list('header', header?.cells),
  ];
}

function columnSource({ side, index, twin, indicator }: ResultColumn): string {
  if (indicator) return 'match';
  return `${side} ${index + 1}${twin === undefined ? '' : ` or ${opposite(side)} ${twin + 1}`}`;
}

/** What is false or zero goes without saying. */
const setting = (name: string, value: Value): string[] =>
  value || value === '' ? [`${name}=${escaped(String(value))}`] : [];

const list = (name: string, values: Value[] = []): string[] =>
  values.flatMap((value, index) => setting(`${name}.${index + 1}`, value));

/** Keeps a value on its line, with the spaces at its ends. */
const escaped = (value: string): string =>
  value.replace(
    /[\\\p{Cc}\p{Bidi_Control}\u2028\u2029]|^ | $/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
