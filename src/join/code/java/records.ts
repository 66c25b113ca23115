// How the program takes a line apart, and puts a row together.
import { t } from '../../../messages';
import { shorten } from '../../../messages/format';
import { resultColumns, type ResultColumn } from '../../columns/columns';
import { SPACES } from '../../description';
import { RULES } from '../../joinTypes';
import { keyingOf } from '../../keys/keying';
import { accepted } from '../../keys/keyPairs';
import { ignoresCase } from '../../keys/matching';
import type { TableInfo } from '../../inputs/preview';
import { both, opposite, SIDES, type Side } from '../../sides';
import { comment, indented, marked, paragraphs, type Code } from '../lines';
import { nullsMatch, type Program } from '../program';
import { block, continued, literal, remark } from './syntax';

export const VARIABLE = { left: 'l', right: 'r' };
const CELLS_PER_LINE = 8;
const RULES_KEPT = ['exact', 'case', 'nulls'];
/** Only where an even number of quotes follows. */
const OUTSIDE_QUOTES = '(?=(?:[^"]*"[^"]*")*+[^"]*$)';

/** Whether a program that cuts lines at a separator reads it right. Any other input must first be saved as CSV. */
const isPlain = ({ format, form: { delimiter, quote, skip, encoding = 'utf-8' } }: TableInfo): boolean =>
  (format === 'delimited' || format === 'imported') &&
  delimiter !== SPACES &&
  quote !== 'backslash' &&
  encoding === 'utf-8' &&
  !skip;

const separatorOf = (table: TableInfo): string => (isPlain(table) ? (table.form.delimiter ?? ',') : ',');

const hasQuotes = (table: TableInfo): boolean =>
  !isPlain(table) || table.format === 'imported' || table.form.hasQuotedCells === true;

export const hasHeaderLine = ({ hasHeader, format }: TableInfo): boolean => hasHeader && format !== 'imported';

/** The regular expression that cuts a line into its cells. */
function splitter(table: TableInfo): string {
  const separator = (separatorOf(table) || '\n').replace(/[$()*+.?[\\^{|]/g, '\\$&');
  return literal(separator + (hasQuotes(table) ? OUTSIDE_QUOTES : ''));
}

/** What this join needs that a short program does not do. One that `readsFilesItself` knows no gzip or folders. */
export function caveats({ summary, join }: Program, readsFilesItself: boolean): Code {
  function preparation(table: TableInfo): string[] {
    const { name: file, form } = table;
    if (!isPlain(table)) return [t('javaSaveAsCsv', { file })];
    return form.archive || (readsFilesItself && (form.gzip || form.parts)) ? [t('javaUnpack', { file })] : [];
  }
  const rules = new Set(keyingOf(summary, join).left.flatMap(({ matching }) => matching.match ?? []));
  const leftOut = [...rules].filter((rule) => !RULES_KEPT.includes(rule));
  return [
    t('javaOneLineEach'),
    ...new Set(SIDES.flatMap((side) => preparation(summary.tables[side]))),
    ...(leftOut.length > 0 ? [t('javaRulesLeftOut', { rules: leftOut })] : []),
    ...(accepted(join.pairs).length > 0 ? [t('javaPairsLeftOut')] : []),
  ].map((text) => comment(remark(text)));
}

/** The members that give each side's cells and key. */
export function recordHelpers(program: Program): Code {
  const { tables, keyColumns } = program.summary;
  const keyOf = (side: Side): Code => {
    const names = keyColumns[side].map((index) => shorten(tables[side].columns[index]!, 24)).join(', ');
    const cells = keyColumns[side].map((index) => `cells[${index}]`).join(', ');
    return block(
      `static String ${side}Key(String line)`,
      `String[] cells = ${cellsOf(program, side, 'line')};`,
      `return key(${cells}); ${comment(remark(names))}`,
    );
  };
  const separators = both((side) => separatorOf(tables[side]));
  const separator = (separators.left === separators.right && separators.left) || '\t';
  return paragraphs(
    ...SIDES.map(keyOf),
    keyMethod(program),
    block('static Text row(String... cells)', `return new Text(String.join(${literal(separator)}, cells));`),
  );
}

export const cellsOf = ({ summary }: Program, side: Side, line: string): string =>
  `${line}.split(${splitter(summary.tables[side])}, -1)`;

export const emptyKeyRule = (program: Program): Code =>
  comment(t(nullsMatch(program) ? 'javaNullsMatch' : 'javaEmptyKeyRule'));

function keyMethod({ summary: { tables, keyColumns }, join: { match = [], nulls = [] } }: Program): Code {
  const isExact = match.includes('exact');
  const isCaseless = ignoresCase(match);
  const compared = [
    'cell',
    SIDES.some((side) => hasQuotes(tables[side])) ? '.replaceAll("^\\"|\\"$|(\\")\\"", "$1")' : '',
    isExact ? '' : '.trim()',
  ].join('');
  const folded = (name: string): string => (isCaseless ? `${name}.toLowerCase(Locale.ROOT)` : name);
  const isNull = (name: string): string =>
    [
      `${name}.equals(NULL)`,
      ...nulls.map(
        (text) => `${name}.equals${isCaseless ? 'IgnoreCase' : ''}(${literal(isExact ? text : text.trim())})`,
      ),
    ].join(' || ');
  const keepsNulls = match.includes('nulls');
  const orNull = (name: string): string => `${name}.isEmpty() || ${isNull(name)} ? NULL : ${folded(name)}`;
  const note = comment(t(keepsNulls ? 'javaNullKey' : 'javaNoKey'));
  if (keyColumns.left.length === 1) {
    return [
      note,
      block(
        'static String key(String cell)',
        `String key = ${compared};`,
        keepsNulls ? `return ${orNull('key')};` : `return ${isNull('key')} ? "" : ${folded('key')};`,
      ),
    ];
  }
  return [
    note,
    block(
      'static String key(String... cells)',
      'StringJoiner key = new StringJoiner("\\0");',
      block(
        'for (String cell : cells)',
        `String part = ${compared};`,
        !keepsNulls && `if (part.isEmpty() || ${isNull('part')}) return "";`,
        `key.add(${keepsNulls ? orNull('part') : folded('part')});`,
      ),
      'return key.toString();',
    ),
  ];
}

/** Writes the result's row for the records `l` and `r`, as far as they are `present`. */
export function writeRow({ summary, join }: Program, present: Side[], to = 'context'): Code {
  const isMatched = present.length === 2 || RULES[join.type].matched === 'left once';
  const cellOf = ({ side, index, twin, indicator }: ResultColumn): string => {
    if (indicator) return isMatched ? '"both"' : `"${present[0]} only"`;
    if (present.includes(side)) return `${VARIABLE[side]}[${index}]`;
    return twin === undefined ? 'NULL' : `${VARIABLE[opposite(side)]}[${twin}]`;
  };
  const cells = resultColumns(summary, join).map(cellOf);
  const end = '), NullWritable.get());';
  if (cells.length <= CELLS_PER_LINE) return `${to}.write(row(${cells.join(', ')}${end}`;
  const lines = Array.from({ length: Math.ceil(cells.length / CELLS_PER_LINE) }, (_, n) =>
    cells.slice(n * CELLS_PER_LINE, (n + 1) * CELLS_PER_LINE).join(', '),
  );
  return [`${to}.write(row(`, continued(lines.map((line, n) => line + (n < lines.length - 1 ? ',' : end)))];
}

const eachOf = (side: Side, body: Code): Code => [`for (String[] ${VARIABLE[side]} : ${side}s)`, indented(body)];

/** For one record of `side` that has partners, which are in `lefts` or `rights`. */
export function writeMatches(program: Program, side: Side): Code {
  return marked(
    'matched',
    {
      pairs: () => eachOf(opposite(side), writeRow(program, [...SIDES])),
      'left once': () => writeRow(program, ['left']),
      nothing: () => comment(t('javaDropsMatched')),
    }[RULES[program.join.type].matched](),
  );
}

/** For one record that has none. */
export const writeAlone = (program: Program, side: Side): Code =>
  marked(
    `${side}Alone`,
    RULES[program.join.type].unmatched[side] ? writeRow(program, [side]) : comment(t('javaDropsAlone', { side })),
  );

/** For a whole buffer. `guard` says when its records may be written other than in pairs. */
export function writeBuffer(program: Program, side: Side, kind: 'matched' | 'alone', guard?: string): Code {
  const { matched, unmatched } = RULES[program.join.type];
  const one = kind === 'matched' ? writeMatches(program, side) : writeAlone(program, side);
  if (kind === 'matched' ? matched === 'nothing' : !unmatched[side]) return one;
  const isGuarded = guard && !(kind === 'matched' && matched === 'pairs');
  const loop = eachOf(side, one);
  return marked(kind === 'matched' ? kind : `${side}Alone`, isGuarded ? [`if (${guard})`, indented(loop)] : loop);
}

/** The member that reads a file outside any mapper's input. */
export function readMethod({ summary: { tables } }: Program, sides: readonly Side[]): Code {
  const mayStartWithMark = sides.some((side) => !hasHeaderLine(tables[side]));
  return block(
    'static void read(InputStream file, int headers, Consumer<String> action) throws IOException',
    block(
      'try (BufferedReader in = new BufferedReader(new InputStreamReader(file, "UTF-8")))',
      'in.lines().skip(headers)',
      continued(
        mayStartWithMark && '.map(line -> line.replaceFirst("^\\ufeff", ""))',
        '.filter(line -> !line.isEmpty()).forEach(action);',
      ),
    ),
  );
}

/** Calls that member, with `body` for each `line`. */
export const readLines = ({ summary }: Program, side: Side, stream: string, ...body: Code[]): Code => [
  `read(${stream}, ${Number(hasHeaderLine(summary.tables[side]))}, line -> {`,
  indented(body),
  '});',
];
