import type { ColumnRef, Input } from '../../../join/description';
import type { Dialect } from '../../../kernel/scanner';
import { namedHeader, TITLE_ROWS } from '../../shape/header';
import { usualWidth } from '../../shape/heading';
import { SAMPLE } from '../../shape/sample';
import { countComments, isProse } from './comments';
import { headRows, ONE_COLUMN, ROWS_TO_JUDGE, scanHead, type Head, type TextRow } from './head';
import { BACKSLASH, hashLines } from './lines';
import { findRareSplit, type RareSplit } from './rareSeparators';
import { HIVE } from './writeText';

const DELIMITERS = [HIVE, '\t', ';', ',', '|'];
const FIRST_LINE_BYTES = 64 * 1024;

export interface DetectedDialect {
  dialect: Dialect;
  /** Lines above the first row: those that the user skips, Excel's `sep=` line, and comments. */
  skip: number;
  comments?: number;
  /** The file reads as one column, and also splits like this. */
  doubtfulSplit?: RareSplit;
  /** A delimiter that fits just as well. */
  rival?: string;
}

export function detectDialect(head: Head, input: Input, keyRefs: ColumnRef[]): DetectedDialect {
  const start = head.bytes.toString('utf8', 0, FIRST_LINE_BYTES);
  const declared = /^"?sep=([\t -~])"?\1*(?:[\r\n]|$)/i.exec(start)?.[1];
  const skip = Math.max(input.skip ?? 0, declared ? 1 : 0);
  const below = (lines: number) =>
    detectEscapes(head, { ...input, delimiter: input.delimiter ?? declared }, skip + lines, keyRefs);

  const hashes = hashLines(head.bytes, skip).length;
  const hasRowsBelow = hashes > 0 && headRows(head, ONE_COLUMN, skip + hashes, 1).length > 0;
  if (!hasRowsBelow) return below(0);
  // The last of them may be the header, and then it best tells the separator.
  const withLast = below(hashes - 1);
  const [last, ...rows] = headRows(head, withLast.dialect, withLast.skip, ROWS_TO_JUDGE);
  const isAlike = last!.cells.length > 1 && last!.cells.length === usualWidth(rows).width && !isProse(last!.cells[0]!);
  const { dialect, doubtfulSplit } = isAlike ? withLast : below(hashes);
  const clues = { skip, keyRefs, header: input.header, isSkipStated: input.skip !== undefined };
  const comments = countComments(head, { ...clues, dialect, doubtfulSplit });
  return { ...below(comments), comments };
}

/** Backslashes are escapes if the rows are uneven without them and even with them. */
function detectEscapes(head: Head, input: Input, skip: number, keyRefs: ColumnRef[]): DetectedDialect {
  const plain = detectSeparator(head, input, skip, keyRefs);
  if (input.quote !== undefined || !head.bytes.includes(BACKSLASH)) return plain;
  if (!['"', '\r', '\n', ...DELIMITERS].some((special) => head.bytes.includes(`\\${special}`))) return plain;
  const escaped = detectSeparator(head, { ...input, quote: 'backslash' }, skip, keyRefs);
  const isEven = (dialect: Dialect): boolean => {
    const all = headRows(head, dialect, skip, SAMPLE.rows);
    const rows = dialect.delimiter === '' ? all : belowTitles(all);
    return rows.every(({ fault, cells }) => !fault && cells.length === rows[0]!.cells.length);
  };
  // A file that could not be split for its faults is even as one column.
  const { delimiter } = escaped.dialect;
  const unescaped = plain.dialect.delimiter === '' ? dialectOf(head, input, skip, delimiter) : plain.dialect;
  return !isEven(unescaped) && isEven(escaped.dialect) ? escaped : plain;
}

function detectSeparator(head: Head, input: Input, skip: number, keyRefs: ColumnRef[]): DetectedDialect {
  const dialectWith = (delimiter: string): Dialect => dialectOf(head, input, skip, delimiter);
  if (input.delimiter !== undefined) return { dialect: dialectWith(input.delimiter), skip };

  const fits = DELIMITERS.filter((delimiter) => head.bytes.includes(delimiter))
    .map((delimiter) => fitOf(head, dialectWith(delimiter), skip, keyRefs))
    .filter((fit) => fit.plausible)
    .sort((a, b) => b.score - a.score || Number(b.rareInText) - Number(a.rareInText) || b.width - a.width);
  const [best, second] = fits;
  const dialect = best?.dialect ?? dialectWith('');
  const rare = findRareSplit(head, { skip, keyRefs, usual: dialect, dialectOf: dialectWith });
  if (rare?.verdict === 'sure') return { dialect: rare.dialect, skip };
  if (!best) return { dialect, skip, doubtfulSplit: rare };
  const tied = second?.score === best.score && !best.rareInText;
  return { dialect, skip, rival: (tied ? second : rare)?.dialect.delimiter };
}

function dialectOf(head: Head, { quote: stated }: Input, skip: number, delimiter: string): Dialect {
  if (stated === 'backslash') {
    return { delimiter, quote: delimiter !== '\t' || enclosesEscapedCells(head, skip), escapes: true, spaced: false };
  }
  const quote = stated ?? (delimiter === '\t' ? seemsQuoted(head, skip) : delimiter !== HIVE);
  return { delimiter, quote, spaced: isAlwaysSpaced(head, { delimiter, quote, spaced: true }, skip) };
}

/** Unless told to enclose cells, MySQL writes tabs between them and leaves quotes as they are. */
function enclosesEscapedCells(head: Head, skip: number): boolean {
  const rows = headRows(head, { delimiter: '\t', quote: true, escapes: true, spaced: false }, skip, ROWS_TO_JUDGE);
  const isUsual = 2 * rows.filter(({ quotedCells }) => quotedCells > 0).length > rows.length;
  return !rows.some(({ fault }) => fault) && (isUsual || head.bytes.includes('\\"'));
}

function fitOf(head: Head, dialect: Dialect, skip: number, keyRefs: ColumnRef[]) {
  const rows = headRows(head, dialect, skip, ROWS_TO_JUDGE);
  const named = namedHeader(
    rows.map(({ cells }) => cells),
    keyRefs,
  );
  const firstSplit = rows.findIndex(({ cells }) => cells.length > 1);
  const { width, share } = usualWidth(rows.slice(named ?? Math.max(0, firstSplit)));
  const splitsHeader = named !== undefined && rows[named]!.cells.length > 1;
  // Below titles, a table needs two rows to show itself. One line with a comma in it is only text.
  const splitsTable = firstSplit < TITLE_ROWS && width > 1 && share > 0.75 && firstSplit < rows.length - 1;
  return {
    dialect,
    width,
    plausible: named === undefined ? firstSplit === 0 || splitsTable : splitsHeader,
    score: (splitsHeader ? 2 : 0) + (width > 1 ? share : 0) - (firstSplit > 0 ? 0.01 : 0),
    rareInText: dialect.delimiter === HIVE || dialect.delimiter === '\t',
  };
}

function isAlwaysSpaced(head: Head, dialect: Dialect, skip: number): boolean {
  if (dialect.delimiter.length !== 1 || [' ', HIVE].includes(dialect.delimiter)) return false;
  const { spacedCells, tightCells, tightQuotes } = scanHead(head, dialect, skip, ROWS_TO_JUDGE);
  // A space before an opening quote would be part of the cell to other readers, so writers may leave it out there.
  return tightCells === 0 && spacedCells > 2 * tightQuotes;
}

const belowTitles = (rows: TextRow[]): TextRow[] =>
  rows.slice(
    Math.max(
      0,
      rows.findIndex(({ cells }) => cells.length > 1),
    ),
  );

/** A program that quotes the whole of its first row does quote. */
export function quotesFirstRow(rows: TextRow[]): boolean {
  const [first] = belowTitles(rows);
  return !!first && !first.fault && first.quotedCells > 1 && first.quotedCells >= first.cells.filter(Boolean).length;
}

/** Whether the first rows of a tab-separated file have quoting. The rest of it may yet show otherwise. */
function seemsQuoted(head: Head, skip: number): boolean {
  const rowsWith = (quote: boolean) => headRows(head, { delimiter: '\t', quote, spaced: false }, skip, ROWS_TO_JUDGE);
  const isEven = (rows: TextRow[]): boolean =>
    rows.every(
      ({ fault, cells, line, next }) => !fault && cells.length === rows[0]!.cells.length && next.line === line + 1,
    );
  const quoted = rowsWith(true);
  return (
    quotesFirstRow(quoted) ||
    isEven(quoted.slice(quoted.findIndex(({ fault, cells }) => fault ?? cells.length > 1))) ||
    !isEven(belowTitles(rowsWith(false)))
  );
}
