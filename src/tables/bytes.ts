/** Bytes that can be read one at a time through `buffer`, or several at a time through `view`. */
export class Bytes {
  readonly buffer: Buffer;
  readonly view: DataView;
  readonly length: number = 0;

  constructor({ buffer, byteOffset, length }: Uint8Array = new Uint8Array(0)) {
    this.buffer = Buffer.from(buffer, byteOffset, length);
    this.view = new DataView(buffer, byteOffset, length);
    this.length = length;
  }
}

/**
 * Records are short, and for them a loop beats the cost of a native call. It moves eight bytes at a time as a float,
 * which keeps every bit unless it is a NaN. Returns where the copy ends.
 */
export function copyBytes(source: DataView, start: number, end: number, target: DataView, at: number): number {
  const shift = (at - start) | 0;
  const last = (end - 8) | 0;
  if (last < start) return copySingly(source, start, end, target, at);
  // Each turn of a loop checks both views anew, so a turn takes two words. The last overlap, to leave no bytes over.
  for (let from = start; ; from = (from + 16) | 0) {
    const first = from < last ? from : last;
    const second = from + 8 < last ? (from + 8) | 0 : last;
    const one = source.getFloat64(first, true);
    const other = source.getFloat64(second, true);
    if (one !== one || other !== other) return copySingly(source, start, end, target, at);
    target.setFloat64((first + shift) | 0, one, true);
    target.setFloat64((second + shift) | 0, other, true);
    if (second === last) return end + shift;
  }
}

function copySingly(source: DataView, start: number, end: number, target: DataView, at: number): number {
  let to = at;
  for (let from = start; from < end; from++) target.setUint8(to++, source.getUint8(from));
  return to;
}

/** Into shared memory `set` and `copy` go a word or a byte at a time, but `fill` is a plain copy. */
export function copyChunk(chunk: Uint8Array, target: Buffer, at: number): void {
  if (chunk.length > 0) target.fill(chunk, at, at + chunk.length);
}

/** A buffer that grows. Callers `reserve` room and then write to `data` themselves, which keeps hot loops flat. */
export class ByteArena {
  data: Bytes;
  length = 0;

  /** Writes into `home` for as long as the content fits there. */
  constructor(home: Uint8Array = Buffer.allocUnsafe(1024)) {
    this.data = new Bytes(home);
  }

  get content(): Buffer {
    return this.data.buffer.subarray(0, this.length);
  }

  reserve(extra: number): void {
    if (this.length + extra > this.data.length) this.grow(extra);
  }

  append(source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    this.length = copyBytes(source, start, end, this.data.view, this.length);
  }

  appendChunk(chunk: Uint8Array): void {
    this.reserve(chunk.length);
    copyChunk(chunk, this.data.buffer, this.length);
    this.length += chunk.length;
  }

  appendByte(byte: number): void {
    this.reserve(1);
    this.data.buffer[this.length++] = byte;
  }

  appendText(text: string): void {
    this.reserve(3 * text.length);
    this.length += this.data.buffer.write(text, this.length);
  }

  private grow(extra: number): void {
    const { content } = this;
    this.data = new Bytes(Buffer.allocUnsafe(Math.max(this.length + extra, 2 * this.data.length)));
    this.data.buffer.set(content);
  }
}

/** A typed array that grows. */
export class Uint32List {
  items: Uint32Array;
  length = 0;

  constructor(capacity = 16) {
    this.items = new Uint32Array(capacity);
  }

  get content(): Uint32Array {
    return this.items.subarray(0, this.length);
  }

  push(value: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = value;
  }

  private grow(): void {
    const larger = new Uint32Array(2 * this.length);
    larger.set(this.items);
    this.items = larger;
  }
}
