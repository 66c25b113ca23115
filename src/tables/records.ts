import type { Cell } from '../join/keys';

/**
 * The records of one input split, packed so that there is no object or string per record.
 * A cell is a varint and then its UTF-8 bytes. The varint is 0 for NULL, else the length plus 1.
 * A record may stop short of the table's width, and its other cells are then NULL.
 */
export interface RecordBatch {
  bytes: Buffer;
  /** Where each record starts in `bytes`. */
  starts: Uint32Array;
  /** The line that each record starts on, where the source has lines. */
  lines?: Uint32Array;
  /** The file that they came from, where the input is a folder. */
  part?: string;
}

/** A buffer that grows. Callers `reserve` room and then write to `bytes` themselves, which keeps hot loops flat. */
export class ByteArena {
  bytes: Buffer;
  length = 0;

  constructor(capacity: number) {
    this.bytes = Buffer.allocUnsafe(capacity);
  }

  reserve(extra: number): void {
    if (this.length + extra <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(Math.max(this.length + extra, 2 * this.bytes.length));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }

  append(source: Uint8Array, start: number, end: number): void {
    this.reserve(end - start);
    // Cells are short, and for them a loop beats the cost of calling `copy`.
    const { bytes } = this;
    let to = this.length;
    for (let from = start; from < end; from++) bytes[to++] = source[from]!;
    this.length = to;
  }

  appendByte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  appendText(text: string): void {
    this.reserve(3 * text.length);
    this.length += this.bytes.write(text, this.length);
  }

  /** A copy of the content, with no spare room to keep alive. */
  take(): Buffer {
    const content = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return content;
  }
}

export class BatchBuilder {
  private readonly arena = new ByteArena(4096);
  private starts: number[] = [];
  private lines: number[] = [];

  get size(): number {
    return this.arena.length + 4 * this.starts.length;
  }

  beginRecord(line?: number): void {
    this.starts.push(this.arena.length);
    if (line !== undefined) this.lines.push(line);
  }

  addCell(source: Uint8Array, start: number, end: number): void {
    this.addLength(end - start);
    this.arena.append(source, start, end);
  }

  addText(text: string): void {
    this.addLength(Buffer.byteLength(text));
    this.arena.appendText(text);
  }

  addNull(): void {
    this.arena.appendByte(0);
  }

  take(part?: string): RecordBatch {
    const { starts, lines } = this;
    this.starts = [];
    this.lines = [];
    return {
      bytes: this.arena.take(),
      starts: new Uint32Array(starts),
      lines: lines.length > 0 ? new Uint32Array(lines) : undefined,
      part,
    };
  }

  private addLength(length: number): void {
    let header = length + 1;
    for (; header >= 0x80; header >>>= 7) this.arena.appendByte((header & 0x7f) | 0x80);
    this.arena.appendByte(header);
  }
}

/** A reusable view of one record's first `width` cells. */
export class RecordView {
  bytes: Buffer = Buffer.alloc(0);
  readonly starts: Int32Array;
  /** A NULL ends before it starts. */
  readonly ends: Int32Array;

  constructor(readonly width: number) {
    this.starts = new Int32Array(width);
    this.ends = new Int32Array(width);
  }

  load(batch: RecordBatch, index: number): this {
    const bytes = (this.bytes = batch.bytes);
    let at = batch.starts[index]!;
    const end = index + 1 < batch.starts.length ? batch.starts[index + 1]! : bytes.length;
    for (let column = 0; column < this.width; column++) {
      let byte = at < end ? bytes[at++]! : 0;
      let header = byte & 0x7f;
      for (let shift = 7; byte >= 0x80; shift += 7) {
        byte = bytes[at++]!;
        header |= (byte & 0x7f) << shift;
      }
      this.starts[column] = at;
      this.ends[column] = at + header - 1;
      if (header > 0) at += header - 1;
    }
    return this;
  }

  cell(column: number, maxBytes = Infinity): Cell {
    const start = this.starts[column]!;
    const end = this.ends[column]!;
    if (end < start) return null;
    if (end - start <= maxBytes) return this.bytes.toString('utf8', start, end);
    let cut = start + maxBytes;
    while ((this.bytes[cut]! & 0xc0) === 0x80) cut--;
    return `${this.bytes.toString('utf8', start, cut)}…`;
  }
}
