import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { ByteArena } from '../records';
import type { RowEncoder } from '../table';
import { CR, HIVE, LF, QUOTE } from './scanner';

/** Writes UTF-8 with LF, quoting only the cells that need it. */
export class DelimitedEncoder implements RowEncoder {
  private readonly arena = new ByteArena(4096);
  private readonly delimiter: number;
  private readonly needsQuotes = new Uint8Array(256);
  private readonly canQuote: boolean;
  private rowHasText = false;

  constructor(delimiter: string, bom: boolean) {
    this.delimiter = delimiter.charCodeAt(0);
    this.canQuote = delimiter !== HIVE;
    for (const byte of [this.delimiter, CR, LF]) this.needsQuotes[byte] = 1;
    this.needsQuotes[QUOTE] = Number(this.canQuote);
    if (bom) this.arena.appendText('\ufeff');
  }

  get pendingBytes(): number {
    return this.arena.length;
  }

  addCell(source: Uint8Array, start: number, end: number): void {
    const { arena, needsQuotes } = this;
    arena.reserve(2 * (end - start) + 3);
    const { bytes } = arena;
    let to = arena.length;
    let special = 0;
    // Copy first and look back afterwards: nearly every cell needs no quotes.
    for (let at = start; at < end; at++) special |= needsQuotes[(bytes[to++] = source[at]!)]!;
    if (special) {
      if (!this.canQuote)
        throw new JoinError(message('cannotQuote', { text: bytes.toString('utf8', arena.length, to) }));
      to = arena.length;
      bytes[to++] = QUOTE;
      for (let at = start; at < end; at++) if ((bytes[to++] = source[at]!) === QUOTE) bytes[to++] = QUOTE;
      bytes[to++] = QUOTE;
    }
    bytes[to++] = this.delimiter;
    arena.length = to;
    this.rowHasText ||= end > start;
  }

  addNull(): void {
    this.arena.appendByte(this.delimiter);
  }

  addRow(cells: string[]): void {
    for (const cell of cells.map((text) => Buffer.from(text))) this.addCell(cell, 0, cell.length);
    this.endRow();
  }

  endRow(): void {
    const { arena } = this;
    arena.length--;
    // Readers skip a row of bare delimiters as blank, so one of its cells says that it is meant.
    if (!this.rowHasText && this.canQuote) arena.appendText('""');
    arena.appendByte(LF);
    this.rowHasText = false;
  }

  take(): Uint8Array {
    return this.arena.take();
  }
}
