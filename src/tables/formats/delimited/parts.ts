// The files of a delimited table, each with its first rows.
import { foldName } from '../../../join/columns/columns';
import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { isHeaderAbove, namedHeader } from '../../shape/header';
import type { Heading, HeadRow } from '../../shape/heading';
import type { TextSource } from '../../storage/text';
import type { Source } from '../../table';
import { detectDialect, type DetectedDialect } from './detectDialect';
import { explainFault } from './faults';
import { headRows, type Head, type TextRow, type Top } from './head';
import { pastLines, QUOTE } from './lines';

/** A file, or one part of a folder, with its first rows. */
export interface Part extends DetectedDialect {
  text: TextSource;
  rows: TextRow[];
  hasQuotedCells: boolean;
  /** Below the lines that are skipped, and below the header once that is known. */
  top: Top;
}

/** A later part is read in the first one's dialect, unless that leaves it unsplit. */
export function sniffPart(
  { input, keyRefs }: Source,
  text: TextSource,
  head: Head,
  maxRows: number,
  first?: Part,
): Part {
  const partIn = (detected: DetectedDialect): Part => ({
    ...detected,
    text,
    rows: headRows(head, detected.dialect, detected.skip, maxRows).map((row) =>
      Object.assign(row, { part: text.bytes.part }),
    ),
    hasQuotedCells: detected.dialect.quote && head.bytes.includes(QUOTE),
    top: { offset: pastLines(head.bytes, detected.skip), line: detected.skip + 1 },
  });
  try {
    if (!first) return partIn(detectDialect(head, input, keyRefs));
    const alike = first.skip === (input.skip ?? 0) && partIn(first);
    if (alike && sameCells(first.rows[0]!, alike.rows[0])) return alike;
    const own = detectDialect(head, input, keyRefs);
    const part = partIn({ ...own, dialect: first.dialect });
    const delimiters = [own.dialect.delimiter, first.dialect.delimiter];
    const splitsOtherwise = !delimiters.includes('') && delimiters[0] !== delimiters[1];
    return splitsOtherwise && part.rows.every(({ cells }) => cells.length === 1) ? partIn(own) : part;
  } catch (error) {
    throw explainFault(error, text);
  }
}

export function sameCells(row: HeadRow, other?: HeadRow): boolean {
  const folded = ({ cells }: HeadRow): string => JSON.stringify(cells.map(foldName));
  return other !== undefined && folded(row) === folded(other);
}

/** Parts that follow one another under one header, with their tops below it. */
export interface PartGroup {
  parts: Part[];
  /** Which of its first part's rows is the header. */
  headerRow?: number;
}

/** A part may repeat the header, with its titles or without, or have none, or have one of its own. */
export function groupParts({ keyRefs }: Source, parts: Part[], { header, titles }: Heading): PartGroup[] {
  const groups: PartGroup[] = [];
  let above = { header, row: titles.length, first: parts[0]! };
  for (const part of parts) {
    const isAlike = part.dialect.delimiter === above.first.dialect.delimiter;
    const repeat =
      isAlike && [part.rows[above.row], part.rows[0]].find((row) => above.header && sameCells(above.header, row));
    const row = repeat || !header ? undefined : ownHeader(part, header, keyRefs, parts[0]!);
    if (row === undefined && !isAlike) throw unlikeParts(part, above.first);
    if (row !== undefined) above = { header: part.rows[row], row, first: part };
    if (row !== undefined || groups.length === 0) groups.push({ parts: [], headerRow: header && above.row });
    const top = (repeat || part.rows[row ?? -1])?.next ?? part.top;
    groups.at(-1)!.parts.push({ ...part, top });
  }
  return groups;
}

/** Taken for a record, another header would stand above misplaced cells. */
function ownHeader(part: Part, header: HeadRow, keyRefs: Source['keyRefs'], first: Part): number | undefined {
  const rows = part.rows.map(({ cells }) => cells);
  const names = new Set(header.cells.map(foldName).filter((name) => name !== ''));
  const sharedBy = (row: string[]): number => new Set(row.map(foldName).filter((name) => names.has(name))).size;
  const row = namedHeader(rows, keyRefs) ?? namedHeader(rows, [...names]);
  const isHeader = (index: number): boolean => isHeaderAbove(rows[index]!, rows.slice(index + 1));
  if (row === undefined) {
    if (isHeader(0)) throw unlikeParts(part, first);
    return undefined;
  }
  // A record may hold a word that is also a column's name.
  const hasNumbers = rows[row]!.some((cell) => /^\d+$/.test(cell) && !names.has(cell));
  return 2 * sharedBy(rows[row]!) > names.size || !hasNumbers || isHeader(row) ? row : undefined;
}

function unlikeParts({ text }: Part, first: Part): JoinError {
  const what = message('unlikeParts', { file: text.bytes.name, first: first.text.bytes.name });
  return new JoinError(what, { place: text.place(1) });
}
