// A line that starts with `#` may be a comment, a header (`#id,name`) or a record (`#fff,white`).
import type { ColumnRef } from '../../../join/description';
import type { Dialect } from '../../../kernel/scanner';
import { isHeaderAbove, namedHeader, TITLE_ROWS } from '../../shape/header';
import { usualWidth } from '../../shape/heading';
import { headRows, ROWS_TO_JUDGE, type Head } from './head';
import { hashLines } from './lines';

interface Clues {
  dialect: Dialect;
  /** The lines above the first that starts with `#`. */
  skip: number;
  keyRefs: ColumnRef[];
  header?: boolean;
  /** The user said where the table starts, which only the key's name overrules. */
  isSkipStated: boolean;
}

/** How many of the lines at the top are comments. */
export function countComments(head: Head, { dialect, skip, keyRefs, header, isSkipStated }: Clues): number {
  const lines = hashLines(head.bytes, skip);
  const below = headRows(head, dialect, skip + lines.length, ROWS_TO_JUDGE);
  const body = below.map(({ cells }) => cells);
  const mayHaveHeader = header !== false;
  if (mayHaveHeader && namedHeader(body, keyRefs) !== undefined) return lines.length;
  if (isSkipStated) return 0;

  // Each is scanned alone, since a quote in a comment need not close.
  const cellsOf = (index: number): string[] =>
    headRows({ bytes: lines[index]!, complete: true }, dialect, 0, 1)[0]?.cells ?? [];
  const { width } = usualWidth(below);
  const last = lines.findLastIndex((_, index) => cellsOf(index).length > 0);
  const lastCells = cellsOf(last);
  if (mayHaveHeader) {
    const isProse = /^#[\s#]/.test(lastCells[0]!);
    const mayBeHeader = lastCells.length === width || (!isProse && lastCells.length > width);
    const nearest = Array.from({ length: Math.min(TITLE_ROWS, last + 1) }, (_, above) => last - above);
    const naming = nearest.find(
      (index) => cellsOf(index).length >= width && namedHeader([cellsOf(index)], keyRefs) === 0,
    );
    if (naming !== undefined) return naming;
    if ((isProse || !mayBeHeader) && isHeaderAbove(body[0] ?? [], body.slice(1))) return lines.length;
    if (mayBeHeader && isHeaderAbove(lastCells, body)) return last;
  }
  let first = last + 1;
  while (first > 0 && [0, width].includes(cellsOf(first - 1).length)) first--;
  return first;
}
