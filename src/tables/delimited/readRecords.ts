import { isUtf8 } from 'node:buffer';
import { LIMITS, MIB } from '../../join/limits';
import { JoinError, type Finding } from '../../join/problem';
import { message } from '../../messages';
import { BatchBuilder } from '../records';
import type { ReadReport, Table } from '../table';
import type { TextSource } from '../text';
import { INCOMPLETE, QUOTE, ScanFault, Scanner, type Dialect } from './scanner';

/** Where the records of a delimited file are, and what they look like. */
export interface Layout {
  dialect: Dialect;
  /** Lines above the header or, without one, above the first record. */
  skip: number;
  hasHeader: boolean;
  width: number;
}

export async function readRecords(
  text: TextSource,
  layout: Layout,
  ...[splitBytes, onSplit]: Parameters<Table['read']>
): Promise<ReadReport> {
  const reader = new RecordReader(text, layout);
  let rest: Buffer = Buffer.alloc(0);
  let bytesRead = 0;
  const consume = async (bytes: Buffer, last: boolean): Promise<void> => {
    const used = reader.read(bytes, last);
    if (!isUtf8(bytes.subarray(0, used))) throw await text.badBytes();
    rest = bytes.subarray(used);
    const batch = reader.batch.take();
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
  return { blankRows: reader.blankRows, findings: reader.findings() };
}

export function explainFault(error: unknown, { side, bytes }: TextSource): unknown {
  if (!(error instanceof ScanFault)) return error;
  const { fault, line } = error;
  const where = { file: bytes.name, line };
  const place = { side, line };
  if (fault === 'tooManyColumns') return new JoinError(message(fault, { ...where, limit: LIMITS.columns }), { place });
  if (fault === 'recordTooLong') {
    return new JoinError(message(fault, { ...where, mebibytes: LIMITS.recordBytes / MIB }), { place });
  }
  return new JoinError(message(fault, where), { place, remedy: { side, option: 'quote', value: false } });
}

/** Packs scanned records, holding each to the table's width. */
class RecordReader {
  readonly batch = new BatchBuilder();
  blankRows = 0;
  private shortRows = 0;
  private firstShortLine = 0;
  private awaitsHeader: boolean;
  private readonly scanner: Scanner;

  constructor(
    private readonly text: TextSource,
    private readonly layout: Layout,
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
      at = next;
      if (skipping) continue;
      if (scanner.isBlank(bytes)) this.blankRows++;
      else if (this.awaitsHeader) this.awaitsHeader = false;
      else this.pack(bytes);
    }
    return at;
  }

  findings(): Finding[] {
    if (this.shortRows === 0) return [];
    const { side, bytes } = this.text;
    const line = this.firstShortLine;
    const what = message('shortRows', { file: bytes.name, line, count: this.shortRows, width: this.layout.width });
    return [{ kind: 'short-rows', message: what, place: { side, line } }];
  }

  private pack(bytes: Buffer): void {
    const { scanner, batch } = this;
    const { count, recordLine: line } = scanner;
    const { width } = this.layout;
    if (count > width && !scanner.isEmptyFrom(bytes, width)) {
      const what = message('longRow', { file: this.text.bytes.name, line, count, width });
      throw new JoinError(what, { place: { side: this.text.side, line } });
    }
    if (count < width && this.shortRows++ === 0) this.firstShortLine = line;

    batch.beginRecord(line);
    for (let column = 0; column < width; column++) {
      if (column >= count) {
        batch.addNull();
        continue;
      }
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
