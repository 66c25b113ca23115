// A merged cell's value is stored in its top left cell alone.
import { findColumn } from '../../../join/columns/columns';
import type { ColumnRef } from '../../../join/description';
import { isHeaderAbove, TITLE_ROWS } from '../../shape/header';
import type { HeadRow } from '../../shape/heading';
import { columnOf } from './references';

/** Rows are counted from 1 and columns from 0. The last of each are part of it. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export function parseMerge(reference: string): Merge | undefined {
  const [, first, top, last, bottom] = /^([A-Z]+)(\d+):([A-Z]+)(\d+)$/i.exec(reference.replaceAll('$', '')) ?? [];
  return first && last
    ? { top: Number(top), bottom: Number(bottom), left: columnOf(first), right: columnOf(last) }
    : undefined;
}

/** Gives each cell that is merged down to the rows below it. It takes a sheet's rows in order. */
export function mergeFiller(merges: Merge[]): (row: { line: number; cells: (string | undefined)[] }) => void {
  const waiting = merges.filter(({ top, bottom }) => bottom > top).sort((a, b) => b.top - a.top);
  let open: (Merge & { text: string })[] = [];
  return ({ line, cells }) => {
    open = open.filter(({ bottom }) => bottom >= line);
    for (const { left, text } of open) cells[left] = text;
    while (waiting.length > 0 && waiting.at(-1)!.top <= line) {
      const merge = waiting.pop()!;
      const text = cells[merge.left];
      if (merge.top === line && text) open.push({ ...merge, text });
    }
  };
}

/** A header that takes up several rows, as one. */
export interface FoldedHeader {
  rows: HeadRow[];
  /** Its place among them, and the line where it starts. */
  row: number;
  firstLine: number;
}

/** `guess` is the row that would be the header if no cell were merged, if any. Nothing if that row stands alone. */
export function foldHeader(
  rows: HeadRow[],
  merges: Merge[],
  guess: number | undefined,
  keyRefs: ColumnRef[],
): FoldedHeader | undefined {
  if (rows.length < 2) return undefined;
  const near = merges.filter(({ top }) => top <= (rows[TITLE_ROWS] ?? rows.at(-1)!).line);
  const mergeAt = (line: number, column: number): Merge | undefined =>
    near.find(({ top, bottom, left, right }) => top <= line && line <= bottom && left <= column && column <= right);
  const isFilled = (cell?: string): boolean => !!cell?.trim();

  /** The cells of a row that are merged across several names in the next. One that stands alone at the left is a title. */
  function headsGroups(index: number): boolean {
    const [upper, lower] = [rows[index], rows[index + 1]];
    if (!upper || !lower || !upper.cells.slice(1).some(isFilled)) return false;
    return near.some(
      ({ top, bottom, left, right }) =>
        top <= upper.line &&
        bottom === lower.line - 1 &&
        isFilled(upper.cells[left]) &&
        lower.cells.slice(left, right + 1).filter(isFilled).length > 1,
    );
  }
  const areTied = (index: number): boolean =>
    near.some(({ top, bottom }) => top <= rows[index]!.line && bottom >= (rows[index + 1]?.line ?? Infinity));
  /** Otherwise the upper row is a header with a wide cell in it, and the lower is its first record. */
  function isLowerNames(index: number): boolean {
    const [upper, lower] = [rows[index]!, rows[index + 1]!];
    const single = [...upper.cells.keys()].filter(
      (column) => isFilled(upper.cells[column]) && !mergeAt(upper.line, column),
    );
    if (single.length > 0 && !single.some((column) => isFilled(lower.cells[column]))) return true;
    const below = rows.slice(index + 2).map(({ cells }) => cells);
    return (
      keyRefs.some((ref) => !/^\d+$/.test(ref) && findColumn(lower.cells, ref) !== undefined) ||
      isHeaderAbove(lower.cells, below)
    );
  }

  let [first, last] = [guess ?? 0, guess ?? 0];
  // With no header, cells that are merged down at the top are values.
  const goesOn = (index: number): boolean =>
    headsGroups(index) ? areTied(index) || isLowerNames(index) : guess !== undefined && areTied(index);
  while (goesOn(last)) last++;
  while (headsGroups(first - 1)) first--;
  if (first === last) return undefined;

  const levels = rows.slice(first, last + 1);
  const width = Math.max(...levels.map(({ cells }) => cells.length));
  const lowest = levels.at(-1)!.cells;
  const cells = Array.from({ length: width }, (_, column) => {
    const texts = levels.map(({ line, cells }) => cells[mergeAt(line, column)?.left ?? column]?.trim() ?? '');
    return texts.filter((text, level) => text !== '' && text !== texts[level - 1]).join(' ');
  });
  // A key that is given by its own short name keeps it.
  for (const ref of keyRefs) {
    const column = findColumn(lowest, ref);
    if (column !== undefined && findColumn(cells, ref) === undefined) cells[column] = lowest[column]!;
  }
  return {
    rows: rows.toSpliced(first, levels.length, { line: levels.at(-1)!.line, cells }),
    row: first,
    firstLine: levels[0]!.line,
  };
}
