import { t } from '../../messages';
import { resultColumns, type KeyedStep, type KeyedTables, type ResultColumn, type Schema } from '../columns/columns';
import { looksBack, type Comparison } from '../keys/comparisons';
import type { Join } from '../description';
import { diffSelectLines } from '../diff/sql';
import { inputsBehind } from '../columns/origins';
import { opposite, type Side } from '../sides';
import { RULES } from '../joinTypes';
import { keyingOf, rulesByType } from '../keys/keying';
import type { Alias } from '../keys/keyPairs';

type SqlStep = KeyedStep & Pick<Join, 'select' | 'indicator'>;

const ALIAS = { left: 'l', right: 'r' };

const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** A key column in which each accepted pair has one spelling. */
function renamed(column: string, aliases?: Alias[]): string {
  if (!aliases) return column;
  const cases = aliases.map(([from, to]) => `    WHEN ${literal(from)} THEN ${literal(to)}`);
  return [`CASE ${column}`, ...cases, `    ELSE ${column} END`].join('\n');
}

/** The tables that the SQL expects: each file's name without its extension, unless that is another file's too. */
function sqlTableName({ name }: Schema, inputs: Schema[]): string {
  const stemOf = (file: string): string => file.replace(/(?<=.)\.\w+$/, '');
  const clashes = inputs.some(
    (other) => other.name !== name && stemOf(other.name).toLowerCase() === stemOf(name).toLowerCase(),
  );
  return clashes ? name : stemOf(name);
}

/** A name for an earlier step's result that no input has. */
function stepName({ tables }: KeyedTables, inputs: Schema[]): string {
  let name = `step${inputsBehind(tables).length - 1}`;
  while (inputs.some((input) => sqlTableName(input, inputs).toLowerCase() === name)) name += '_';
  return name;
}

function markerName({ left, right }: KeyedTables['tables']): string {
  let name = 'present';
  while ([...left.columns, ...right.columns].some((column) => column.toLowerCase() === name)) name += '_';
  return name;
}

/** The matching rules that SQL's `=` does not have. */
function omissions(steps: SqlStep[]): string[] {
  const rules = steps.flatMap(({ match = [] }) => match.filter((rule) => rule !== 'exact' && rule !== 'nulls'));
  const lines = [
    t('sqlOmits'),
    ...(steps.every(({ match }) => match?.includes('exact')) ? [] : [t('sqlOmitsTidying')]),
    t('sqlOmitsNulls', { words: [...new Set(['\\N', ...steps.flatMap(({ nulls = [] }) => nulls)])] }),
    ...(steps[0]!.shared ? [t('sqlOmitsEmpty')] : []),
    ...rules.map((rule) => t('matchRule', { rule })),
    ...steps.flatMap((step) => rulesByType(step, step.match).map((implied) => t('ruleByType', implied))),
    ...steps.flatMap(({ comparisons = [] }) =>
      comparisons.flatMap(({ closest }) => [t('sqlOmitsScale'), ...(closest ? [t('sqlOmitsTies')] : [])]),
    ),
  ];
  return [...new Set(lines)];
}

const withEarlier = (step: SqlStep): SqlStep[] =>
  step.tables.left.joined ? [...withEarlier(step.tables.left.joined), step] : [step];

/** The same join in standard SQL. A chain's earlier steps are named queries. */
export function sqlFor({ tables, keyColumns, comparisons, shared }: KeyedTables, join: Join): string {
  const inputs = inputsBehind(tables);
  const steps = withEarlier({ ...join, tables, keyColumns, comparisons, shared });
  const named = steps.slice(0, -1).map((step) => {
    const lines = selectLines(step, inputs).map((line) => `  ${line}`);
    return [`${identifier(stepName(step, inputs))} AS (`, ...lines, ')'].join('\n');
  });
  return [
    ...omissions(steps).map((line) => `-- ${line}`),
    ...(named.length > 0 ? [`WITH ${named.join(',\n')}`] : []),
    `${selectLines(steps.at(-1)!, inputs).join('\n')};`,
  ].join('\n');
}

function selectLines(step: SqlStep, inputs: Schema[]): string[] {
  const { tables, keyColumns, comparisons = [] } = step;
  const { matched, unmatched, rightColumns } = RULES[step.type];
  const nullsMatch = step.match?.includes('nulls');
  // Where a right record with a NULL key can reach the result, only a column that is never NULL shows that it is there.
  const marker = (nullsMatch || unmatched.right) && step.indicator && rightColumns && identifier(markerName(tables));
  const table = (side: Side, alias = ALIAS[side]): string => {
    const { joined } = tables[side];
    const name = identifier(joined ? stepName(joined, inputs) : sqlTableName(tables[side], inputs));
    return `${marker ? `(SELECT *, 1 AS ${marker} FROM ${name})` : name} AS ${alias}`;
  };
  const column = (side: Side, index: number, alias = ALIAS[side]): string =>
    `${alias}.${identifier(tables[side].columns[index]!)}`;
  if (step.shared) return diffSelectLines(step, { identifier, table, column });

  const absent = (side: Side): string =>
    `${marker ? `${ALIAS[side]}.${marker}` : column(side, keyColumns[side][0] ?? comparisons[0]![side])} IS NULL`;
  const origin = rightColumns
    ? `CASE WHEN ${absent('right')} THEN 'left only' WHEN ${absent('left')} THEN 'right only' ELSE 'both' END`
    : matched === 'nothing'
      ? "'left only'"
      : "'both'";

  const selected = ({ side, index, twin, name, indicator }: ResultColumn): string => {
    if (indicator) return `${origin} AS ${identifier(name)}`;
    const own = column(side, index);
    const other = twin === undefined ? own : column(opposite(side), twin);
    const mayBeAbsent = twin !== undefined && unmatched[opposite(side)];
    if (side === 'right' && !rightColumns) return `${other} AS ${identifier(name)}`;
    if (mayBeAbsent) return `COALESCE(${own}, ${other}) AS ${identifier(name)}`;
    return name === tables[side].columns[index] ? own : `${own} AS ${identifier(name)}`;
  };

  const equalities = keyColumns.left.map((left, part) => ({
    left,
    right: keyColumns.right[part]!,
    sign: nullsMatch ? 'IS NOT DISTINCT FROM' : '=',
  }));
  const aliases = keyingOf(step, { match: ['exact'], pairs: step.pairs }).left.map((part) => part.aliases);
  const where = (word: string, alias?: string): string[] =>
    [...equalities, ...comparisons].map(
      ({ left, sign, right }, part) =>
        `  ${part === 0 ? word : 'AND'} ${renamed(column('left', left), aliases[part])} ${sign} ${renamed(column('right', right, alias), aliases[part])}`,
    );
  const nearest = ({ sign, right }: Comparison): string[] => [
    `  AND ${column('right', right)} = (`,
    `    SELECT ${looksBack(sign) ? 'MAX' : 'MIN'}(${column('right', right, 'n')}) FROM ${table('right', 'n')}`,
    ...where('WHERE', 'n').map((line) => `  ${line}`),
    '  )',
  ];
  const partner = rightColumns
    ? [
        `${step.type.toUpperCase()} JOIN ${table('right')}`,
        ...where('ON'),
        ...comparisons.filter(({ closest }) => closest).flatMap(nearest),
      ]
    : [
        `WHERE ${matched === 'nothing' ? 'NOT ' : ''}EXISTS (`,
        `  SELECT 1 FROM ${table('right')}`,
        ...where('WHERE'),
        ')',
      ];

  const columns = resultColumns(step, step);
  return [
    'SELECT',
    ...columns.map((each, n) => `  ${selected(each)}${n < columns.length - 1 ? ',' : ''}`),
    `FROM ${table('left')}`,
    ...partner,
  ];
}
