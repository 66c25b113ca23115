import { isUtf8 } from 'node:buffer';
import { EXAMPLES_PER_FINDING } from '../../../join/problem';
import { Kernel } from '../../../kernel/kernel';
import { isFault, Scanner, type Dialect, type Scanned, type ScanFault, type Shape } from '../../../kernel/scanner';
import { LAST_ROWS, totalsLabel } from '../../shape/notRecords';
import type { Split } from '../../split';
import { readStretch, sizeOf, type Stretch } from '../../storage/stretch';
import { BACKSLASH } from './lines';

/** Text is scanned this much at a time, which stays in the processor's cache. */
const STEP_BYTES = 512 * 1024;

/** How a table's text is read. */
export interface TextRules {
  dialect: Dialect;
  shape: Shape;
  setAside: boolean;
}

export interface TextSplit extends Split {
  text: Stretch;
  rules: TextRules;
  /** The file ends with it. */
  isLast: boolean;
}

export type TextFault =
  { kind: ScanFault; line: number } | { kind: 'longRow'; line: number; count: number } | { kind: 'badBytes' };

/** What a split held besides ordinary records. Lines count from its own start, since earlier splits may be unread. */
export class TextNotes {
  lines = 0;
  records = 0;
  blank = 0;
  quotedCells = 0;
  hasBackslash = false;
  /** Rows of totals at the end of the file. */
  totals: { line: number; label: string }[] = [];
  /** Records whose last column is empty. */
  emptyEnds = 0;
  short = { count: 0, firstLines: [] as number[] };
  /** Records that lost empty cells past the last column, and those of them that still end in an empty one. */
  overhanging = { count: 0, emptyEnds: 0 };
  rejects: { line: number; text: string }[] = [];
  /** Where a record starts that the split ends in the middle of. */
  unfinishedAt?: number;
  fault?: TextFault;
}

/** Reads a split's records, holding each to the table's width. It stops at the first fault. */
export function* readTextSplit({ text, rules, isLast }: TextSplit): Generator<Uint8Array, TextNotes> {
  const notes = new TextNotes();
  const size = sizeOf(text);
  const kernel = Kernel.take();
  try {
    for (let offset = 0, step = STEP_BYTES; offset < size && !notes.fault && notes.unfinishedAt === undefined;) {
      kernel.exports.reset();
      const length = Math.min(step, size - offset);
      const isEnd = offset + length === size;
      const bytes = kernel.make(length, (target) => readStretch(text, target, offset));
      const scanner = new Scanner(kernel, bytes, isEnd, rules.dialect, rules.shape);
      scanner.moveTo(0, notes.lines + 1);
      const stop = yield* scanStep(scanner, rules, notes);

      const { next, last, counts } = scanner;
      if (!isUtf8(scanner.textFrom(0))) notes.fault = { kind: 'badBytes' };
      else if (stop === 'long') notes.fault = { kind: 'longRow', line: last.line, count: last.cells };
      else if (stop === 'unclosedQuote' && !isLast) notes.unfinishedAt = offset + next.offset;
      else if (isFault(stop)) notes.fault = { kind: stop, line: last.line };
      else if (stop === 'incomplete' && isEnd) notes.fault = { kind: 'recordTooLong', line: last.line };
      notes.hasBackslash ||= kernel.view(bytes).includes(BACKSLASH);
      if (isLast && isEnd) notes.totals = totalsAtEnd(scanner);
      if (!notes.fault) yield scanner.takeBatch();
      notes.lines = next.line - 1;
      notes.records += counts.records;
      notes.emptyEnds += counts.emptyEnds;
      notes.quotedCells += counts.quotedCells;
      offset += next.offset;
      // A record that is longer than a step is scanned again in a longer one.
      step = next.offset === 0 ? 4 * step : STEP_BYTES;
    }
  } finally {
    kernel.release();
  }
  return notes;
}

const totalsAtEnd = (scanner: Scanner): TextNotes['totals'] =>
  scanner.lastRecords(LAST_ROWS).flatMap((reader) => {
    const label = totalsLabel(reader.cells());
    return label ? { line: reader.line, label } : [];
  });

/** Notes the odd rows, and returns what stopped the scan. */
function* scanStep(scanner: Scanner, { shape, setAside }: TextRules, notes: TextNotes): Generator<Uint8Array, Scanned> {
  for (let padding = 0; ;) {
    const scanned = scanner.scan();
    const { offset, line, cells, endsEmpty } = scanner.last;
    if (scanned === 'blank') notes.blank++;
    else if (scanned === 'overhanging') {
      notes.overhanging.count++;
      notes.overhanging.emptyEnds += Number(endsEmpty);
    } else if (scanned === 'long' && setAside) {
      notes.rejects.push({ line, text: String(scanner.textFrom(offset)).replace(/(\r\n?|\n)$/, '') });
    } else if (scanned === 'short') {
      if (notes.short.count++ < EXAMPLES_PER_FINDING) notes.short.firstLines.push(line);
      // Padding can make a batch thousands of times larger than its text.
      if ((padding += shape.width - cells) < STEP_BYTES) continue;
      yield scanner.takeBatch();
      padding = 0;
    } else return scanned;
  }
}
