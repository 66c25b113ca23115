import type { ColumnRef, Input } from '../../../join/description';
import type { Dialect } from '../../../kernel/scanner';
import { namedHeader, TITLE_ROWS } from '../../shape/header';
import { usualWidth } from '../../shape/heading';
import { headRows, scanHead, type Head, type TextRow } from './head';
import { HIVE } from './writeText';

const DELIMITERS = [HIVE, '\t', ';', ',', '|'];
const ROWS_TO_JUDGE = 100;
const FIRST_LINE_BYTES = 64 * 1024;

export interface DetectedDialect {
  dialect: Dialect;
  /** Lines above the first row: those that the user skips, or Excel's `sep=` line. */
  skip: number;
  /** A delimiter that fits just as well. */
  rival?: string;
}

export function detectDialect(head: Head, input: Input, keyRefs: ColumnRef[]): DetectedDialect {
  const start = head.bytes.toString('utf8', 0, FIRST_LINE_BYTES);
  const declared = /^"?sep=([\t -~])"?\1*(?:[\r\n]|$)/i.exec(start)?.[1];
  const skip = Math.max(input.skip ?? 0, declared ? 1 : 0);
  const dialectOf = (delimiter: string): Dialect => {
    const quote =
      input.quote !== undefined ? !!input.quote : delimiter === '\t' ? seemsQuoted(head, skip) : delimiter !== HIVE;
    return { delimiter, quote, spaced: isAlwaysSpaced(head, { delimiter, quote, spaced: true }, skip) };
  };

  const stated = input.delimiter ?? declared;
  if (stated !== undefined) return { dialect: dialectOf(stated), skip };

  const fits = DELIMITERS.filter((delimiter) => head.bytes.includes(delimiter))
    .map((delimiter) => fitOf(head, dialectOf(delimiter), skip, keyRefs))
    .filter((fit) => fit.plausible)
    .sort((a, b) => b.score - a.score || Number(b.rareInText) - Number(a.rareInText) || b.width - a.width);
  const [best, second] = fits;
  if (!best) return { dialect: dialectOf(''), skip };
  const tied = second?.score === best.score && !best.rareInText;
  return { dialect: best.dialect, skip, rival: tied ? second.dialect.delimiter : undefined };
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
  if (['', ' ', HIVE].includes(dialect.delimiter) || !head.bytes.includes(`${dialect.delimiter} `)) return false;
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
