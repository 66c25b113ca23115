import { isUtf8 } from 'node:buffer';
import { LIMITS, MIB } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { BatchBuilder } from '../records';
import type { OddRows } from '../oddRows';
import type { OnSplit } from '../table';
import type { TextSource } from '../text';
import { INCOMPLETE, QUOTE, ScanFault, Scanner, type Dialect } from './scanner';

/** Where the records of a delimited file are, and what they look like. */
export interface Layout {
  dialect: Dialect;
  /** Lines above the header or, without one, above the first record. */
  skip: number;
  hasHeader: boolean;
  width: number;
  setAside?: boolean;
}

export async function readRecords(
  text: TextSource,
  layout: Layout,
  oddRows: OddRows,
  splitBytes: number,
  onSplit: OnSplit,
): Promise<void> {
  const reader = new RecordReader(text, layout, oddRows);
  let rest: Buffer = Buffer.alloc(0);
  let bytesRead = 0;
  const consume = async (bytes: Buffer, last: boolean): Promise<void> => {
    const used = reader.read(bytes, last);
    if (!isUtf8(bytes.subarray(0, used))) throw await text.badBytes();
    rest = bytes.subarray(used);
    const batch = reader.batch.take(text.bytes.part);
    if (batch.starts.length > 0) await onSplit(batch, bytesRead);
  };

  // Reading one chunk ahead tells us which is the last, so a final line with no line end gets no split of its own.
  let held: Buffer | undefined;
  try {
    for await (const chunk of text.chunks(splitBytes)) {
      if (chunk.length === 0) continue;
      if (held) await consume(held, false);
      held = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
      bytesRead += chunk.length;
    }
    if (held) await consume(held, true);
  } catch (error) {
    throw explainFault(error, text);
  }
}

export function explainFault(error: unknown, text: TextSource): unknown {
  if (!(error instanceof ScanFault)) return error;
  const { fault, line } = error;
  const where = { file: text.bytes.name, line };
  const place = text.place(line);
  if (fault === 'tooManyColumns') return new JoinError(message(fault, { ...where, limit: LIMITS.columns }), { place });
  if (fault === 'recordTooLong') {
    return new JoinError(message(fault, { ...where, mebibytes: LIMITS.recordBytes / MIB }), { place });
  }
  return new JoinError(message(fault, where), { place, remedy: { side: text.side, option: 'quote', value: false } });
}

/** Packs scanned records, holding each to the table's width. */
class RecordReader {
  readonly batch = new BatchBuilder();
  private awaitsHeader: boolean;
  private readonly scanner: Scanner;

  constructor(
    private readonly text: TextSource,
    private readonly layout: Layout,
    private readonly oddRows: OddRows,
  ) {
    this.scanner = new Scanner(layout.dialect);
    this.awaitsHeader = layout.hasHeader;
  }

  /** Reads every whole record, and returns the number of bytes that they took. */
  read(bytes: Buffer, last: boolean): number {
    const { scanner } = this;
    let at = 0;
    while (at < bytes.length) {
      const skipping = scanner.line <= this.layout.skip;
      const next = skipping ? scanner.skipLine(bytes, at, last) : scanner.scan(bytes, at, last);
      if (next === INCOMPLETE) break;
      const from = at;
      at = next;
      if (skipping) continue;
      if (scanner.isBlank(bytes)) this.oddRows.blank++;
      else if (this.awaitsHeader) this.awaitsHeader = false;
      else if (scanner.isEmptyFrom(bytes, this.layout.width)) this.pack(bytes);
      else this.reject(bytes.toString('utf8', from, at));
    }
    return at;
  }

  private reject(row: string): void {
    const { count, recordLine: line } = this.scanner;
    const { width, setAside } = this.layout;
    const file = this.text.bytes.name;
    const place = this.text.place(line);
    if (setAside) return this.oddRows.setAside(file, place, row.replace(/(\r\n?|\n)$/, ''));
    throw new JoinError(message('longRow', { file, line, count, width }), {
      place,
      remedy: { option: 'setAside', value: true },
    });
  }

  private pack(bytes: Buffer): void {
    const { scanner, batch, text } = this;
    const { count, recordLine: line } = scanner;
    const { width } = this.layout;
    if (count < width) this.oddRows.addShort(text.bytes.name, text.place(line));

    batch.beginRecord(line);
    for (let column = 0; column < count && column < width; column++) {
      const start = scanner.starts[column]!;
      const end = scanner.ends[column]!;
      if (scanner.escaped[column]) this.addUnescaped(bytes, start, end);
      else batch.addCell(bytes, start, end);
    }
  }

  private addUnescaped(bytes: Buffer, start: number, end: number): void {
    const cell = Buffer.allocUnsafe(end - start);
    let length = 0;
    for (let at = start; at < end; at += bytes[at] === QUOTE ? 2 : 1) cell[length++] = bytes[at]!;
    this.batch.addCell(cell, 0, length);
  }
}
