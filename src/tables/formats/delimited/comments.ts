// A line that starts with `#` may be a comment, a header (`#id,name`) or a record (`#fff,white`).
import type { ColumnRef } from '../../../join/description';
import type { Dialect } from '../../../kernel/scanner';
import { isHeaderAbove, namedHeader, TITLE_ROWS } from '../../shape/header';
import { usualWidth } from '../../shape/heading';
import { headRows, ROWS_TO_JUDGE, type Head } from './head';
import { hashLines } from './lines';

interface Clues {
  /** Those of the rows below. */
  dialect: Dialect;
  doubtfulSplit?: { dialect: Dialect };
  /** The lines above the first that starts with `#`. */
  skip: number;
  keyRefs: ColumnRef[];
  header?: boolean;
  /** The user said where the table starts, which only the key's name overrules. */
  isSkipStated: boolean;
}

/** A header seldom has a space or a second mark after its first. */
export const isProse = (line: string): boolean => /^#[ #]/.test(line);

/** How many of the lines at the top are comments. */
export function countComments(head: Head, { skip, keyRefs, header, isSkipStated, ...found }: Clues): number {
  const lines = hashLines(head.bytes, skip);
  const last = lines.length - 1;
  const endsInProse = isProse(String(lines[last]));
  const { dialect } = (endsInProse && found.doubtfulSplit) || found;
  const below = headRows(head, dialect, skip + lines.length, ROWS_TO_JUDGE);
  const body = below.map(({ cells }) => cells);
  const mayHaveHeader = header !== false;
  if (mayHaveHeader && namedHeader(body, keyRefs) !== undefined) return lines.length;
  if (isSkipStated) return 0;

  // Each is scanned alone, since a quote in a comment need not close.
  const cellsOf = (index: number): string[] =>
    headRows({ bytes: lines[index]!, complete: true }, dialect, 0, 1)[0]?.cells ?? [];
  const { width } = usualWidth(below);
  if (mayHaveHeader) {
    for (let index = last; index >= 0 && index > last - TITLE_ROWS; index--) {
      const isWide = cellsOf(index).length >= width || (index === last && !endsInProse);
      if (isWide && namedHeader([cellsOf(index)], keyRefs) === 0) return index;
    }
    const lastCells = cellsOf(last);
    const mayBeHeader = lastCells.length === width || (!endsInProse && lastCells.length > width);
    if ((endsInProse || !mayBeHeader) && isHeaderAbove(body[0] ?? [], body.slice(1))) return lines.length;
    if (mayBeHeader && isHeaderAbove(lastCells, body)) return last;
  }
  let first = lines.length;
  while (first > 0 && [0, width].includes(cellsOf(first - 1).length)) first--;
  return first;
}
