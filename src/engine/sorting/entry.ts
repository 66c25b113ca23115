// What is sorted is an entry: a header of three 32-bit numbers, and a body. The header has the body's shape,
// the record's row within its run, and its line within its split. Mostly the body is just the record, and its shape
// says which cell is the sort key. Otherwise the key stands apart: the record is followed by its length, and then by it.

export const HEADER = { shape: 0, row: 4, line: 8, bytes: 12 };

/** The flags of a shape. An entry that repeats the key of the one before it needs no comparing. */
export const REPEATS = 1;
export const HAS_NULL = 2;
export const KEY_APART = 4;
export const KEY_LENGTH_BYTES = 4;

/** Above its flags, a shape has 7 bits for the key's length, 11 for its offset and 11 for the record's length. */
export const SHORT_RECORD = 1 << 11;
export const fitsShape = (length: number, keyLength: number): boolean => length < SHORT_RECORD && keyLength < 1 << 7;

export const shapeOf = (length: number, keyOffset: number, keyLength: number): number =>
  (length << 21) | (keyOffset << 10) | (keyLength << 3);

export const shapeWithKeyApart = (length: number): number => (length << 3) | KEY_APART;

export const recordEnd = (body: number, shape: number): number => (body + (shape >>> (shape & KEY_APART ? 3 : 21))) | 0;

export const keyStart = (body: number, shape: number): number =>
  (body + (shape & KEY_APART ? (shape >>> 3) + KEY_LENGTH_BYTES : (shape >> 10) & 0x7ff)) | 0;

/** `start` is where the key starts. */
export const keyEnd = (entries: DataView, start: number, shape: number): number =>
  (start + (shape & KEY_APART ? entries.getInt32(start - KEY_LENGTH_BYTES, true) : (shape >> 3) & 0x7f)) | 0;

export const bodyEnd = (entries: DataView, body: number, shape: number): number =>
  shape & KEY_APART ? keyEnd(entries, keyStart(body, shape), shape) : recordEnd(body, shape);
