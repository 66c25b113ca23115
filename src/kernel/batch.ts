// A batch is some records as bytes, which is how they pass between a format and the kernel, and between threads.
// A record is a frame and then a cell for every column. A cell is its UTF-8 and then a mark, which is a byte that
// UTF-8 never holds: one for text and another for NULL. Nothing is quoted or escaped, so no format's spelling
// reaches the engine.
import type { Cell } from '../join/keys/keys';

/** A frame has two little-endian 32-bit numbers: the size of the cells, and the record's line or 0. */
const FRAME = { size: 0, line: 4, bytes: 8 };
/** As in assembly/records.ts. */
const [TEXT_END, NULL_END] = [0xff, 0xfe];
/** Below this, a loop is quicker than a native call. */
const SHORT_BYTES = 128;

export const viewOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView =>
  new DataView(buffer, byteOffset, byteLength);

/** Returns where the copy ends. */
export function copyText(source: DataView, start: number, end: number, target: DataView, to: number): number {
  const length = end - start;
  if (length > SHORT_BYTES) {
    const bytes = new Uint8Array(source.buffer, source.byteOffset + start, length);
    new Uint8Array(target.buffer, target.byteOffset + to, length).set(bytes);
  } else if (length >= 4) {
    for (let done = 0; done + 4 < length; done += 4)
      target.setInt32(to + done, source.getInt32(start + done, true), true);
    target.setInt32(to + length - 4, source.getInt32(end - 4, true), true);
  } else for (let done = 0; done < length; done++) target.setUint8(to + done, source.getUint8(start + done));
  return to + length;
}

/** Builds a batch, one cell after another. */
export class BatchWriter {
  length = 0;
  private bytes: Buffer;
  private view: DataView;
  private frame = 0;

  constructor(capacity = 1 << 16) {
    this.bytes = Buffer.allocUnsafe(capacity);
    this.view = viewOf(this.bytes);
  }

  beginRecord(line = 0): void {
    this.reserve(FRAME.bytes);
    this.frame = this.length;
    this.view.setUint32(this.frame + FRAME.line, line, true);
    this.length += FRAME.bytes;
  }

  addNulls(count = 1): void {
    this.reserve(count);
    if (count === 1) this.bytes[this.length] = NULL_END;
    else this.bytes.fill(NULL_END, this.length, this.length + count);
    this.length += count;
  }

  addText(text: string): void {
    this.reserve(3 * text.length + 1);
    this.length += this.bytes.write(text, this.length);
    this.bytes[this.length++] = TEXT_END;
  }

  /** The bytes must be UTF-8. */
  addBytes(source: DataView, start: number, end: number): void {
    this.reserve(end - start + 1);
    this.length = copyText(source, start, end, this.view, this.length);
    this.bytes[this.length++] = TEXT_END;
  }

  /** Returns the size of the record's cells. */
  endRecord(): number {
    const size = this.length - this.frame - FRAME.bytes;
    this.view.setUint32(this.frame + FRAME.size, size, true);
    return size;
  }

  /** A hole in `cells` is a NULL. */
  addRecord(cells: (Cell | undefined)[], width: number, line?: number): number {
    this.beginRecord(line);
    const given = Math.min(cells.length, width);
    for (let column = 0; column < given; column++) {
      const cell = cells[column];
      if (typeof cell === 'string') this.addText(cell);
      else this.addNulls();
    }
    this.addNulls(width - given);
    return this.endRecord();
  }

  /** The batch so far, which is good until more is added. The writer starts a new one. */
  take(): Buffer {
    const batch = this.bytes.subarray(0, this.length);
    this.length = 0;
    return batch;
  }

  private reserve(extra: number): void {
    if (this.length + extra > this.bytes.length) this.grow(extra);
  }

  private grow(extra: number): void {
    const larger = Buffer.allocUnsafeSlow(Math.max(this.length + extra, 2 * this.bytes.length));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = viewOf(larger);
  }
}

/** Steps through a batch's records and their cells, and makes no string unless asked. */
export class BatchReader {
  readonly bytes: Buffer;
  /** Of the record that it stands on, or 0 where the source has no lines. */
  line = 0;
  isNull = false;
  /** Where the cell that it stands on lies in `bytes`. */
  start = 0;
  end = 0;
  /** Where the next cell starts. */
  next = 0;

  /** `recordEnd` is for bytes that start with cells, and not with a frame. */
  constructor(
    { buffer, byteOffset, length }: Uint8Array,
    private recordEnd = 0,
  ) {
    this.bytes = Buffer.from(buffer, byteOffset, length);
  }

  nextRecord(): boolean {
    const { bytes, recordEnd: frame } = this;
    if (frame >= bytes.length) return false;
    this.line = bytes.readUInt32LE(frame + FRAME.line);
    this.next = frame + FRAME.bytes;
    this.recordEnd = this.next + bytes.readUInt32LE(frame + FRAME.size);
    return true;
  }

  /** Stands on the record whose frame is at an offset. */
  goToRecord(frame: number): void {
    this.recordEnd = frame;
    this.nextRecord();
  }

  nextCell(): boolean {
    const { bytes } = this;
    let at = this.next;
    if (at >= this.recordEnd) return false;
    this.start = at;
    while (bytes[at]! < NULL_END) at++;
    this.isNull = bytes[at] === NULL_END;
    this.end = at;
    this.next = at + 1;
    return true;
  }

  /** The cell that it stands on. One that is longer than `maxBytes` is cut short, and ends in an ellipsis. */
  cell(maxBytes = Infinity): Cell {
    const { bytes, start, end } = this;
    if (this.isNull) return null;
    if (end - start <= maxBytes) return bytes.toString('utf8', start, end);
    let cut = start + maxBytes;
    while ((bytes[cut]! & 0xc0) === 0x80) cut--;
    return `${bytes.toString('utf8', start, cut)}…`;
  }

  /** The rest of the record's cells. */
  cells(maxBytes?: number): Cell[] {
    const cells: Cell[] = [];
    while (this.nextCell()) cells.push(this.cell(maxBytes));
    return cells;
  }
}

export const recordAt = (batch: Buffer, frame: number): Buffer =>
  batch.subarray(frame, frame + FRAME.bytes + batch.readUInt32LE(frame + FRAME.size));

/** Where a batch's first so many records end, or all of them if it has fewer. */
export function recordsEnd(batch: Uint8Array, count: number): number {
  const view = viewOf(batch);
  let end = 0;
  for (let n = 0; n < count && end < batch.length; n++) end += FRAME.bytes + view.getUint32(end + FRAME.size, true);
  return end;
}

export function rowsIn(batch: Uint8Array): Cell[][] {
  const reader = new BatchReader(batch);
  const rows: Cell[][] = [];
  while (reader.nextRecord()) rows.push(reader.cells());
  return rows;
}
