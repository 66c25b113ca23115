import { LIMITS } from '../../join/limits';

export const QUOTE = 0x22;
export const LF = 0x0a;
export const CR = 0x0d;
/** Hive's delimiter. Its files have no quoting. */
export const HIVE = '\x01';
const SPACE = 0x20;
const TAB = 0x09;
const NO_BYTE = -1;

export interface Dialect {
  /** One ASCII character, or empty for a single column. */
  delimiter: string;
  quote: boolean;
  /** A space after a delimiter belongs to the delimiter. */
  spaced: boolean;
}

export class ScanFault extends Error {
  constructor(
    readonly fault: 'unclosedQuote' | 'textAfterQuote' | 'tooManyColumns' | 'recordTooLong',
    readonly line: number,
  ) {
    super(fault);
  }
}

/** Returned when the bytes end before the record is known to. Scan it again with more. */
export const INCOMPLETE = -1;

/** Finds the cells of one record at a time, and copies nothing. */
export class Scanner {
  /** The cells of the last record. A quoted cell's bounds lie inside its quotes. */
  readonly starts = new Int32Array(LIMITS.columns);
  readonly ends = new Int32Array(LIMITS.columns);
  /** 1 where the cell holds doubled quotes. */
  readonly escaped = new Uint8Array(LIMITS.columns);
  count = 0;
  /** The line on which the last record started. */
  recordLine = 0;
  /** The line on which the next one starts. */
  line = 1;

  private hasQuotes = false;
  private readonly delimiter: number;
  private readonly quote: number;
  private readonly pad: number;

  constructor({ delimiter, quote, spaced }: Dialect) {
    this.delimiter = delimiter ? delimiter.charCodeAt(0) : NO_BYTE;
    this.quote = quote ? QUOTE : NO_BYTE;
    this.pad = spaced ? SPACE : NO_BYTE;
  }

  /** Scans the record at `from` and returns where the next one starts. `last` says that no more bytes follow. */
  scan(bytes: Uint8Array, from: number, last: boolean): number {
    const { delimiter, quote, pad, starts, ends, escaped } = this;
    const end = bytes.length;
    let at = from;
    let line = this.line;
    let count = 0;
    this.hasQuotes = false;

    for (;;) {
      if (count === LIMITS.columns) throw new ScanFault('tooManyColumns', this.line);
      escaped[count] = 0;
      if (at < end && bytes[at] === quote) {
        const openedOn = line;
        this.hasQuotes = true;
        starts[count] = ++at;
        for (; ; at++) {
          if (at === end) {
            if (last) throw new ScanFault('unclosedQuote', openedOn);
            return this.incomplete(end - from);
          }
          const byte = bytes[at]!;
          if (byte === QUOTE) {
            if (at + 1 === end || bytes[at + 1] !== QUOTE) break;
            escaped[count] = 1;
            at++;
          } else if (byte === CR || (byte === LF && bytes[at - 1] !== CR)) line++;
        }
        ends[count] = at++;
        if (at < end && bytes[at] !== delimiter && bytes[at] !== LF && bytes[at] !== CR) {
          throw new ScanFault('textAfterQuote', openedOn);
        }
      } else {
        starts[count] = at;
        for (; at < end; at++) {
          const byte = bytes[at]!;
          if (byte === delimiter || byte === LF || byte === CR) break;
        }
        ends[count] = at;
      }
      count++;
      if (at === end || bytes[at] !== delimiter) break;
      if (++at < end && bytes[at] === pad) at++;
    }

    if (at - from > LIMITS.recordBytes) throw new ScanFault('recordTooLong', this.line);
    const next = afterLineEnd(bytes, at, last);
    if (next === INCOMPLETE) return next;
    this.count = count;
    this.recordLine = this.line;
    this.line = line + 1;
    return next;
  }

  /** Passes over one line, whatever quotes it holds. */
  skipLine(bytes: Uint8Array, from: number, last: boolean): number {
    let at = from;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    const next = afterLineEnd(bytes, at, last);
    if (next === INCOMPLETE) return this.incomplete(at - from);
    this.line++;
    return next;
  }

  /** Whether the last record's cells from `column` on hold nothing but spaces. */
  isEmptyFrom(bytes: Uint8Array, column: number): boolean {
    for (let cell = column; cell < this.count; cell++) {
      for (let at = this.starts[cell]!; at < this.ends[cell]!; at++) {
        if (bytes[at] !== SPACE && bytes[at] !== TAB) return false;
      }
    }
    return true;
  }

  /** A row with `""` in it was written on purpose, so it is not blank. */
  isBlank(bytes: Uint8Array): boolean {
    return !this.hasQuotes && this.isEmptyFrom(bytes, 0);
  }

  text(bytes: Buffer, column: number): string {
    const text = bytes.toString('utf8', this.starts[column], this.ends[column]);
    return this.escaped[column] ? text.replaceAll('""', '"') : text;
  }

  private incomplete(length: number): number {
    if (length > LIMITS.recordBytes) throw new ScanFault('recordTooLong', this.line);
    return INCOMPLETE;
  }
}

function afterLineEnd(bytes: Uint8Array, at: number, last: boolean): number {
  if (at < bytes.length && bytes[at] === LF) return at + 1;
  // A CR at the very end may be half of a CRLF.
  if (at + 1 >= bytes.length) return last ? bytes.length : INCOMPLETE;
  return bytes[at + 1] === LF ? at + 2 : at + 1;
}
