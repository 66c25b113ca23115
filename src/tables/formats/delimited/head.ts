import { isUtf8 } from 'node:buffer';
import { SPACES } from '../../../join/description';
import { LIMITS, MIB } from '../../../join/limits';
import { Kernel } from '../../../kernel/kernel';
import { isFault, Scanner, type Dialect } from '../../../kernel/scanner';
import { rowsIn } from '../../../kernel/batch';
import type { HeadRow } from '../../shape/heading';
import { SAMPLE } from '../../shape/sample';
import type { TextSource } from '../../storage/text';
import { FaultInText } from './faults';
import { CR, hashLines, LF, pastLine, pastLines } from './lines';

export const ROWS_TO_JUDGE = 100;
/** Each line as it stands. */
export const ONE_COLUMN: Dialect = { delimiter: '', quote: false, spaced: false };

const HEAD_BYTES = 4 * MIB;
/** Most looks at a head want only its first rows. */
const FIRST_LOOK_BYTES = 64 * 1024;

/** The start of a file, from which its form is detected. */
export interface Head {
  bytes: Buffer;
  /** The file ends here. */
  complete: boolean;
}

/** Where a record starts. */
export interface Top {
  offset: number;
  line: number;
}

export interface TextRow extends HeadRow {
  next: Top;
  quotedCells: number;
}

/** It reaches past the lines that are to be skipped and any comments, and past the first record below them. */
export async function readHead(text: TextSource, skip = 0, wanted = HEAD_BYTES): Promise<Head> {
  const bytes = await text.start(wanted + 1);
  const size = bytes.length;
  const complete = size <= wanted;
  const wholeLines = bytes.subarray(0, complete ? size : Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR)) + 1);
  // UTF-16 with no mark is valid UTF-8, but for a NUL after each of its first letters.
  const looksLikeUtf16 = bytes.subarray(0, 4).filter((byte) => byte === 0).length >= 2;
  if (!isUtf8(wholeLines) || looksLikeUtf16) throw await text.badBytes();
  const skipped = pastLines(wholeLines, skip);
  const top = pastLines(wholeLines, skip + hashLines(wholeLines, skip).length);
  const needsMore = !complete && wholeLines.length - top < size / 2 && size - skipped <= LIMITS.recordBytes;
  return needsMore ? readHead(text, skip, 2 * wanted) : { bytes, complete };
}

/** The head's rows that are not blank. Faults in quotes are left for the real read to report. */
export function headRows(head: Head, dialect: Dialect, skip: number, maxRows: number): TextRow[] {
  const { rows } = scanHead(head, dialect, skip, maxRows);
  const first = rows[0]?.cells ?? [];
  // In `# time volts`, as NumPy and gnuplot write a header, the mark is no column.
  if (dialect.delimiter === SPACES && first[0] === '#' && first.length > 1 && first.length !== rows[1]?.cells.length)
    first.splice(0, 2, `# ${first[1]}`);
  return rows;
}

export function scanHead({ bytes, complete }: Head, dialect: Dialect, skip: number, maxRows: number) {
  const top = { offset: pastLines(bytes, skip), line: skip + 1 };
  for (let size = FIRST_LOOK_BYTES; ; size *= 8) {
    const look = bytes.subarray(0, top.offset + size);
    const isAll = look.length === bytes.length;
    const scanned = Kernel.use((kernel) => {
      const scanner = new Scanner(kernel, kernel.load(look), complete && isAll, { ...dialect, marksNulls: false });
      return { ...takeRows(scanner, look, top, maxRows), ...scanner.counts };
    });
    if (scanned.isEnough || isAll) return scanned;
  }
}

function takeRows(scanner: Scanner, bytes: Buffer, top: Top, maxRows: number): { rows: TextRow[]; isEnough: boolean } {
  const rows: TextRow[] = [];
  scanner.moveTo(top.offset, top.line);
  for (let cellCount = 0, quotedBefore = 0; rows.length < maxRows && cellCount < SAMPLE.cells;) {
    const { offset, line } = scanner.next;
    const scanned = scanner.scan(1);
    if (scanned === 'end' || scanned === 'incomplete') return { rows, isEnough: false };
    if (scanned === 'blank') continue;
    const fault = isFault(scanned) ? new FaultInText(scanned, scanner.last.line) : undefined;
    if (scanned === 'tooManyColumns' || scanned === 'recordTooLong') throw fault!;
    if (fault) scanner.moveTo(pastLine(bytes, offset), line + 1);
    const cells = fault ? [scanner.textFrom(offset).toString().trim()] : (rowsIn(scanner.takeBatch())[0] as string[]);
    const { quotedCells } = scanner.counts;
    rows.push({ line, cells, fault, next: scanner.next, quotedCells: quotedCells - quotedBefore });
    quotedBefore = quotedCells;
    cellCount += cells.length;
  }
  return { rows, isEnough: true };
}
