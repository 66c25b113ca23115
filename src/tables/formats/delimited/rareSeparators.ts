// Long separators and runs of spaces also stand inside ordinary values, so an even split alone proves nothing.
import { isPosition } from '../../../join/columns/columns';
import { SPACES, type ColumnRef } from '../../../join/description';
import type { Dialect } from '../../../kernel/scanner';
import { isHeaderAbove, isNumber, namedHeader } from '../../shape/header';
import { usualWidth } from '../../shape/heading';
import { headRows, ONE_COLUMN, ROWS_TO_JUDGE, type Head, type TextRow } from './head';

const LONG_SEPARATOR = /[:;,|~^#@$%&*+=!<>§¦]{2,8}/g;
const MOST_TRIED = 4;
const DATE_AND_TIME = /^\d+[-/.]\w+[-/.]\d+ +\d+:\d\d\S*( \S+)?$/;

/** A reading in which every row splits evenly. */
export interface RareSplit {
  dialect: Dialect;
  /**
   * `sure`: the usual reading fails, or is plainly worse.
   * `likely` and `possible`: the file also reads as one column, and the other input must decide.
   * `rival`: a usual separator fits too.
   */
  verdict: 'sure' | 'likely' | 'possible' | 'rival';
}

interface Clues {
  skip: number;
  keyRefs: ColumnRef[];
  /** How the file would be read otherwise. */
  usual: Dialect;
  dialectOf: (delimiter: string) => Dialect;
}

const cellsOf = (rows: TextRow[]): string[][] => rows.map(({ cells }) => cells);

export function findRareSplit(head: Head, clues: Clues): RareSplit | undefined {
  const { skip, keyRefs, usual, dialectOf } = clues;
  const pipes = usual.delimiter === '|' && doubledPipe(head, clues);
  if (pipes) return { dialect: pipes, verdict: 'sure' };
  const usualRows = headRows(head, usual, skip, ROWS_TO_JUDGE);
  if (namedHeader(cellsOf(usualRows), keyRefs) !== undefined && !usualRows.some(({ fault }) => fault)) return undefined;
  const { width: usualColumns, share } = usualWidth(usualRows);
  const isOneColumn = usual.delimiter === '';
  const lines = headRows(head, ONE_COLUMN, skip, ROWS_TO_JUDGE).map(({ cells }) => cells[0]!);

  for (const delimiter of [...longSeparatorsIn(lines), SPACES]) {
    const dialect = dialectOf(delimiter);
    const split = evenSplit(headRows(head, dialect, skip, ROWS_TO_JUDGE), keyRefs);
    if (!split) continue;
    const { rows, width, isNamed } = split;
    const body = rows.length > 1 ? rows.slice(1) : rows;
    // The spaces of `"id" ,"name"` only pad its commas.
    if (delimiter === SPACES && rows[0]!.some((cell) => /^[,;|\t]|[,;|\t]$/.test(cell))) continue;
    const hasKey = isNamed || keyRefs.some((ref) => isPosition(ref) && Number(ref) > usualColumns);
    if (isOneColumn && (hasKey || usualRows.some(({ fault }) => fault))) return { dialect, verdict: 'sure' };
    if (delimiter === SPACES) {
      if (!isOneColumn) return isNamed && share < 1 ? { dialect, verdict: 'sure' } : undefined;
      const isAligned = 2 * lines.filter((line) => /\S {2,}\S/.test(line)).length > lines.length;
      const hasNumbers = body[0]!.some((_, column) => body.every((row) => isNumber(row[column]!)));
      if (!(isAligned || hasNumbers) || DATE_AND_TIME.test(lines.at(-1)!)) return undefined;
      return { dialect, verdict: isAligned ? 'likely' : 'possible' };
    }
    const startsWithId = body.every(([first]) => /^\d+$/.test(first!));
    if (isOneColumn) return { dialect, verdict: startsWithId ? 'likely' : 'possible' };
    // `a,,b` has an empty cell.
    if (delimiter.replaceAll(usual.delimiter, '') === '' && usual.delimiter !== '|') continue;
    if (isNamed || (startsWithId && (width > usualColumns || share < 1) && !delimiter.includes(usual.delimiter)))
      return { dialect, verdict: 'sure' };
    if (width > usualColumns || delimiter.includes(usual.delimiter)) return { dialect, verdict: 'rival' };
  }
  return undefined;
}

/** `a||b||c` has no empty cells. With two columns and no header, `1||x` may well have one. */
function doubledPipe(head: Head, { skip, keyRefs, dialectOf }: Clues): Dialect | undefined {
  const [first] = headRows(head, ONE_COLUMN, skip, 1);
  if (!first || first.cells[0]!.replaceAll('||', '').includes('|')) return undefined;
  const dialect = dialectOf('||');
  const split = evenSplit(headRows(head, dialect, skip, ROWS_TO_JUDGE), keyRefs);
  const isSure = split && (split.width > 2 || split.isNamed || isHeaderAbove(split.rows[0]!, split.rows.slice(1)));
  return isSure ? dialect : undefined;
}

/** The last line has the separator, but beside an empty cell or a `$` it stands in a longer run than in other lines. */
function longSeparatorsIn(lines: string[]): string[] {
  const runs = new Set(lines.toReversed().flatMap((line) => line.match(LONG_SEPARATOR) ?? []));
  return [...runs].filter((run) => lines.at(-1)!.includes(run)).slice(0, MOST_TRIED);
}

/** The rows from the header on, if they are all as wide. R leaves the first column out of its header. */
function evenSplit(all: TextRow[], keyRefs: ColumnRef[]) {
  const named = namedHeader(cellsOf(all), keyRefs);
  const rows = all.slice(named);
  const width = rows.at(-1)?.cells.length ?? 0;
  const mayBeShort = named !== undefined || !!rows[0]?.quotedCells;
  const fits = ({ cells, fault }: TextRow, index: number): boolean =>
    !fault && (cells.length === width || (index === 0 && mayBeShort && width > 2 && cells.length === width - 1));
  return width > 1 && rows.every(fits) ? { rows: cellsOf(rows), width, isNamed: named !== undefined } : undefined;
}

/**
 * What the other input says of a file that reads as one column and also splits evenly: whether it has such lines
 * among its values, or the values of one of the columns, or neither.
 */
export function vouchedFor(lines: string[][], split: string[][], other: string[][], delimiter: string) {
  const piecesOf = (text: string): string[] => text.trim().split(delimiter === SPACES ? / +/ : delimiter);
  const folded = (text: string): string => text.trim().toLowerCase();
  const pattern = (pieces: string[]): string => pieces.map(isNumber).join();
  const values = new Set(
    other
      .slice(other.length > 1 ? 1 : 0)
      .flat()
      .map(folded),
  );
  if (lines.some(([line]) => values.has(folded(line!)))) return 'lines';
  const own = pattern(split.at(-1)!);
  const hasSuchCells = other.some((row) => row.length > 1 && row.some((cell) => pattern(piecesOf(cell)) === own));
  if (hasSuchCells) return undefined;
  // The other may be a file in the same doubt.
  const pieces = new Set(other.flatMap((row) => (row.length > 1 ? row : piecesOf(row[0] ?? ''))).map(folded));
  const isShared = (column: number): boolean =>
    2 * split.filter((row) => pieces.has(folded(row[column] ?? ''))).length >= Math.min(split.length, other.length);
  return other.length > 0 && split.at(-1)!.some((_, column) => isShared(column)) ? 'columns' : undefined;
}
