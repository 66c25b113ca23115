import { findColumn, foldName, isPosition } from '../../join/columns/columns';
import type { ColumnRef } from '../../join/description';
import { comparedText } from '../../join/keys/keys';

/** A header is looked for in this many rows. Those above it are titles. */
export const TITLE_ROWS = 20;
const ROWS_TO_JUDGE = 200;

type Rows = string[][];

export interface HeaderVerdict {
  /** The header's row, if there is one. */
  row?: number;
  /** The evidence was missing, or pointed both ways. */
  doubtful: boolean;
}

export interface HeaderClues {
  stated?: boolean;
  keyRefs: ColumnRef[];
  /** The first rows of the other input. None for a self-join, where the two would agree on anything. */
  otherRows: () => Rows;
}

const filledCells = (row: string[]): number => row.filter((cell) => cell.trim() !== '').length;

/** The first row, and each later one with more filled cells than all above it. */
function possibleHeaders(rows: Rows): number[] {
  const filled = rows.slice(0, TITLE_ROWS).map(filledCells);
  return [...filled.keys()].filter((index) => filled.slice(0, index).every((above) => above < filled[index]!));
}

/** The row in which the key is named. A number names nothing, since it may be a position. */
export function namedHeader(rows: Rows, keyRefs: ColumnRef[]): number | undefined {
  const names = keyRefs.filter((ref) => !isPosition(ref));
  const naming = possibleHeaders(rows).filter((row) => names.some((ref) => findColumn(rows[row]!, ref) !== undefined));
  // A title of one word may be the key's name too.
  return naming.find((row) => filledCells(rows[row]!) > 1) ?? naming[0];
}

export function detectHeader(rows: Rows, { stated, keyRefs, otherRows }: HeaderClues): HeaderVerdict {
  if (stated === false) return { doubtful: false };
  const named = namedHeader(rows, keyRefs);
  if (named !== undefined) return { row: named, doubtful: false };

  const other = describeOther(otherRows());
  const judge = (row: number) => weigh(rows[row]!, rows.slice(row + 1, row + 1 + ROWS_TO_JUDGE), other);
  const first = judge(0);
  const widest = Math.max(...rows.slice(0, TITLE_ROWS).map(filledCells));
  for (const row of possibleHeaders(rows)) {
    // A title stands above numbers too, so a row that is mostly empty waits for a fuller one.
    const mayBeTitle = 2 * filledCells(rows[row]!) <= widest;
    if (mayBeTitle) continue;
    const { header, data, sharedNames } = row === 0 ? first : judge(row);
    // Two sorted files with no headers can begin with the same key, which looks like a shared name.
    const mayBeKey = header === sharedNames && keyRefs.length > 0;
    if (header > data) return { row, doubtful: !stated && (4 * data > header || mayBeKey) };
    // Rows above data are not titles.
    if (data > 0) break;
  }
  if (stated) return { row: 0, doubtful: false };
  // One lone cell above wider rows names too few columns to be their header.
  if (first.header > first.data && (rows[0]!.length > 1 || widest <= 1)) return { row: 0, doubtful: true };
  return { doubtful: first.data === 0 || first.header > 0 };
}

/** Whether a row is a header by its own evidence, with none against it. */
export function isHeaderAbove(row: string[], below: Rows): boolean {
  const { header, data } = weigh(row, below.slice(0, ROWS_TO_JUDGE), NO_OTHER);
  return header >= 1 && data === 0;
}

interface OtherFile {
  names: Set<string>;
  values: Set<string>;
}

const NO_OTHER: OtherFile = { names: new Set(), values: new Set() };

function describeOther(rows: Rows): OtherFile {
  const widest = Math.max(0, ...rows.slice(0, TITLE_ROWS).map(filledCells));
  const top = Math.max(
    0,
    rows.findIndex((row) => 2 * filledCells(row) > widest),
  );
  // A first row that is data by its own evidence holds values, not names.
  const own = weigh(rows[top] ?? [], rows.slice(top + 1, top + 1 + ROWS_TO_JUDGE), NO_OTHER);
  const isData = own.data > own.header;
  return {
    names: new Set(isData ? [] : rows[top]?.map(foldName)),
    values: new Set(rows.slice(isData ? top : top + 1).flatMap((row) => row.map(comparedText))),
  };
}

export const isMissing = (cell: string): boolean => /^(|-+|\?|\\N|n\/?a|nan|null|none|nil)$/i.test(cell);
export const isNumber = (cell: string): boolean => /^[-+($€£¥]*[.,]?\d[\d.,' ]*(e[-+]?\d+)?[%)€]?$/i.test(cell);

const WORDS = /\p{L}[\p{L}\p{M} _]*/gu;

/** Cells of one column tend to share a shape: `p0001` and `q17` are both `a9`. */
function shapeOf(cell: string): string {
  if (isNumber(cell)) return '9';
  if (cell.includes('@')) return '@';
  if (/^[A-Z]{2,4}$/.test(cell)) return 'A'.repeat(cell.length);
  if (/^[\da-f-]{16,}$/i.test(cell)) return 'hex9';
  return cell.replace(WORDS, 'a').replace(/\d+/g, '9');
}

/** The shape of nearly all the cells, unless that is just words. */
function commonShape(cells: string[]): string | undefined {
  const shapes = cells.map(shapeOf).sort();
  const shape = shapes[shapes.length >> 1];
  const isCommon = shapes.filter((other) => other === shape).length >= 0.8 * shapes.length;
  return shape && isCommon && /[9@A]/.test(shape) ? shape : undefined;
}

/** Adds up, column by column, the signs that `top` is a header and the signs that it is data. */
function weigh(top: string[], below: Rows, other: OtherFile) {
  const signs = { header: 0, data: 0, sharedNames: 0 };
  top.map(comparedText).forEach((cell, column) => {
    if (isMissing(cell)) return;
    const cells = below.map((row) => comparedText(row[column] ?? null)).filter((value) => !isMissing(value));
    const shape = commonShape(cells);
    const isWords = cell.search(WORDS) >= 0;
    const linksFiles = cells.length > 0 && 2 * cells.filter((value) => other.values.has(value)).length >= cells.length;
    const isNameAboveNumbers = isWords && shape === '9' && shapeOf(cell) === 'a';
    if (linksFiles && !isNameAboveNumbers && other.values.has(cell)) signs.data += 3;
    // Years head the columns of many tables of numbers.
    else if (/^(19|20)\d\d$/.test(cell) && !cells.some((value) => /^(19|20)\d\d$/.test(value))) signs.header += 0.25;
    else if (!isWords || shapeOf(cell) === shape || cells.includes(cell)) signs.data += 1;
    else if (shape !== undefined) signs.header += shape.includes('A') ? 1 : 2;
    else if (other.names.has(foldName(cell))) signs.sharedNames += 1;
  });
  return { ...signs, header: signs.header + signs.sharedNames };
}
